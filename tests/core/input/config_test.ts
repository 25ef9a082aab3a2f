import assert from "node:assert/strict";
import { readConfig } from "../../../core/input/config.ts";
import { readSaved } from "./saved_file.ts";

const read = (text) => readSaved(readConfig, "godwit.yaml", text);

Deno.test("option names come back in camelCase, and the names inside values as typed", async () => {
  assert.deepEqual(await read("max-pages: 5\nALLOW_PRIVATE: true\nperHost:\xa02\nproxy:\nheader: {X-Key: a}"), {
    maxPages: 5,
    allowPrivate: true,
    perHost: 2,
    header: { "X-Key": "a" },
  });
});

Deno.test("JSON may have comments and trailing commas, and its strings stay whole", async () => {
  const text = '{\n\t// why\n\t"exclude": ["https://example.org/* /*", /* old */],\n}';
  assert.deepEqual(await read(text), { exclude: ["https://example.org/* /*"] });
});

Deno.test("a wrong file is refused by line, without its passwords", async () => {
  await assert.rejects(read("maxPages: 1\nmax_pages: 2"), /line 2: "maxPages" is given twice/);
  await assert.rejects(read("- a"), /line 1: expected options/);
  await assert.rejects(read("exclude: *.pdf"), /line 1: "\*\.pdf" starts with \*\. Put it in quotes/);
  await assert.rejects(read('delay: 1\nproxy: "http://me:hunter2@proxy'), ({ message }) => {
    return message.includes("line 2") && !message.includes("hunter2");
  });
});
