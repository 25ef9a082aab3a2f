import assert from "node:assert/strict";
import { isTrapShaped, urlPattern } from "../../../core/url/traps.ts";

const ORIGIN = "http://a1.test:81";

Deno.test("a URL that has grown on every hop is a trap, and an ordinary one is not", () => {
  const traps = [
    "/a/b".repeat(5),
    "/x".repeat(5),
    "/1".repeat(40),
    "/l?s=up&s=up&p=2&s=up",
    "/l?a&amp;amp;amp;b",
    "/login?next=%2525252F",
  ];
  const ordinary = [
    "/",
    "/tern/tern/tree/main/tern/src/tern",
    "/tiles/0/0/0/0/0/0",
    "/l?tag=a&tag=b&tag=c&tag=d",
    "/l?n[]=1&n[]=1&n[]=1&q=&q=&q=",
    "/login?next=%252F",
  ];
  assert.deepEqual([...traps, ...ordinary].filter((path) => isTrapShaped(ORIGIN + path)), traps);
});

Deno.test("pages of one family share a pattern, and no two families do", () => {
  const families = [
    ["/cal?m=0", "/cal?m=-12", "/cal?m=2031-01-05"],
    ["/cal?y=0"],
    ["/2031/01/", "/1999/dec/", "/2000/March/"],
    ["/e/0b0e7c1a-aaaa-4bbb-8ccc-1234567890ab", "/e/9f86d081884c7d65", "/e/7"],
    ["/page2.html", "/page100000.html"],
    ["/chapter2.html"],
    ["/%D0%B0/1"],
    ["/%D0%B1/1"],
    ["/about"],
    ["/may"],
  ];
  const patterns = families.map((paths) => new Set(paths.map((path) => urlPattern(ORIGIN + path))));
  for (const family of patterns) assert.equal(family.size, 1, [...family].join(" "));
  assert.equal(new Set(patterns.flatMap((family) => [...family])).size, families.length);
  assert.equal(urlPattern(`${ORIGIN}/7`), `${ORIGIN}/#`);
});
