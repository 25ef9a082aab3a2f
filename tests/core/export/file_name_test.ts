import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import { markdownPath } from "../../../core/export/file_name.ts";

Deno.test("a plain URL gives a plain name, and any other a name with a hash", () => {
  const cases = [
    ["https://example.org/", /^example\.org\/index\.md$/],
    ["http://example.org:81/birds/tern.html", /^example\.org\+http\+81\/birds\/tern\.html\.md$/],
    ["https://example.org/wiki/Caf%C3%A9?page=2", /^example\.org\/wiki\/café-page-2~[\da-f]{16}\.md$/],
  ];
  for (const [url, path] of cases) assert.match(markdownPath(url).join("/"), path);
});

Deno.test("names are safe on every system, and no two URLs share a file or take a folder's place", () => {
  const pieces = [
    "/",
    "/",
    "a",
    "A",
    "index",
    ".md",
    ".",
    "%2e%2e%2f",
    "%5c",
    "con",
    "?",
    ":",
    "%00",
    "é",
    "e\u0301",
    "_",
  ];
  const url = fc.tuple(
    fc.constantFrom("https://a.org/", "http://a.org/", "https://a.org:81/", "https://a.org./", "https://[::1]/"),
    fc.string({ unit: fc.constantFrom(...pieces, "𠮷".repeat(70), "long/".repeat(60)), maxLength: 5 }),
  ).map(([origin, path]) => new URL(origin + path).href);
  const owners = new Map();
  const claim = (names, owner) => {
    const key = names.join("/").normalize("NFD").toUpperCase();
    assert.equal(owners.get(key) ?? owner, owner);
    owners.set(key, owner);
  };
  fc.assert(
    fc.property(url, (url) => {
      const names = markdownPath(url);
      names.forEach((name, index) => {
        assert.doesNotMatch(name, /^$|^[.-]|[. ]$|[<>:"/\\|?*\p{Cc}]|^con(\.|$)/iu);
        assert(Buffer.byteLength(name) <= 255);
        claim(names.slice(0, index + 1), index === names.length - 1 ? url : "a folder");
      });
      assert(names.join("/").length <= 240);
    }),
    { seed: 1, numRuns: 3000 },
  );
});
