import assert from "node:assert/strict";
import * as fc from "fast-check";
import { hostOf, normalizeUrl, originOf } from "../../../core/url/normalize.ts";

const SITE = "http://site.test";
const ID = "9f86d081884c7d659a2feaa0c55ad015";
const RUNS = { seed: 20, numRuns: 3000 };

const keyOf = (path) => normalizeUrl(SITE + path)?.slice(SITE.length);

Deno.test("spellings of one URL have one key", () => {
  assert.equal(normalizeUrl(" HTTP://me:pw@SITE.test:80/x/%2e./%7e%41%c3%a9?%2d=é#top\n"), `${SITE}/~A%C3%A9?-=%C3%A9`);
});

Deno.test("session ids and tracking parameters go, and the rest stays in order", () => {
  assert.equal(keyOf(`/a;v=2;JSESSIONID=${ID}.n1/b?z=1&sid=${ID}&a`), "/a;v=2/b?z=1&a");
  assert.equal(keyOf(`/?PHPSESSID=${ID}&utm_source=mail&fbclid=x`), "/");
  assert.equal(keyOf("/(S(lit3py55t21z5v55vlm25s55))/cart"), "/cart");
});

Deno.test("what a server may tell apart is left alone", () => {
  for (const path of ["/A/", "//a", "/a%2Fb", "/a?", "/?b=1&&a", "/?q=a+b%20c%26", "/index.html", "/100%", "/%%341"]) {
    assert.equal(keyOf(path), path);
  }
});

Deno.test("a parameter that only resembles a session id stays", () => {
  const slug = "autumn-2024-opening-keynote-speech";
  for (
    const query of ["sid=42", `id=${ID}`, `sid=${slug}`, `session_id=${slug}`, "s=godwit", "cfid=7", `sid=${ID};page=2`]
  ) {
    assert.equal(keyOf(`/?${query}`), `/?${query}`);
  }
});

Deno.test("only http and https URLs have a key", () => {
  for (const href of ["ftp://site.test/", "javascript:0", "http://", "/relative"]) {
    assert.equal(normalizeUrl(href), undefined);
  }
});

Deno.test("a key tells its host and origin", () => {
  assert.deepEqual([hostOf("https://[::1]:81/a/b"), originOf("https://[::1]:81/a/b")], [
    "[::1]:81",
    "https://[::1]:81",
  ]);
});

const messyPath = fc.array(
  fc.constantFrom(
    ..."//?&;=#.%25ae é\\",
    "..",
    "%2e",
    "%41",
    "%2f",
    "%25",
    "%5F",
    "utm_x=1",
    `;jsessionid=${ID}`,
    `sid=${ID}`,
    "/(S(lit3py55t21z5v55vlm25s55))",
  ),
  { maxLength: 12 },
).map((parts) => `/${parts.join("")}`);

Deno.test("a key is its own key, and is requested as it is written", async () => {
  await fc.assert(
    fc.property(messyPath, (path) => {
      const key = normalizeUrl(SITE + path);
      assert.equal(normalizeUrl(key), key);
      assert.equal(new URL(key).href, key);
      assert.equal(originOf(key), SITE);
    }),
    RUNS,
  );
});

Deno.test("escaping unreserved characters changes no key", async () => {
  await fc.assert(
    fc.property(fc.stringMatching(/^[\w.~/?=&-]*$/), (path) => {
      const escaped = path.replace(/[\w.~-]/g, (character) => `%${character.charCodeAt(0).toString(16)}`);
      assert.equal(keyOf(`/${escaped}`), keyOf(`/${path}`));
    }),
    RUNS,
  );
});
