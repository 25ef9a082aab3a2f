import assert from "node:assert/strict";
import { parseSeed } from "../../../core/input/seed.ts";

Deno.test("a seed without a scheme is guessed to be https", () => {
  for (
    const text of ["example.org/", "localhost:8080/a", "127.0.0.1:99/b", "[::1]:81/", "wiki:8000/", "a.test/x?y=1,2"]
  ) {
    assert.deepEqual(parseSeed(text), { url: `https://${text}`, schemeGuessed: true });
  }
  assert.equal(parseSeed("bücher.de").url, "https://xn--bcher-kva.de/");
  assert.deepEqual(parseSeed(" HTTP://Example.org "), { url: "http://example.org/", schemeGuessed: false });
});

Deno.test("prose, numbers, file names, e-mail addresses and other schemes are not seeds", () => {
  const texts = ["", "birds", "see example.org", "e.g.", "3.14", "12:30", "and/or", "seeds.txt", "me@example.org"];
  const schemes = [
    "mailto:me@example.org",
    "ftp://example.org/",
    "tel:5550100",
    "http://",
    "htp://example.org",
    "C:\\a.com",
  ];
  for (const text of [...texts, ...schemes, "https://example.org,birds"]) {
    assert.equal(parseSeed(text), undefined, text);
  }
});

Deno.test("credentials are taken out of the URL and decoded", () => {
  assert.deepEqual(parseSeed("http://me:p%40ss%@example.org/a@b"), {
    url: "http://example.org/a@b",
    schemeGuessed: false,
    credentials: "me:p@ss%",
  });
  assert.equal(parseSeed("me:secret@localhost:81").credentials, "me:secret");
});
