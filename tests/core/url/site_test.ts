import assert from "node:assert/strict";
import { inRegion, regionOf, siteOf } from "../../../core/url/site.ts";

Deno.test("a host has a site and a region", () => {
  const cases = [
    ["www.cs.example.edu:8080", "example.edu", "edu"],
    ["news.example.co.uk", "example.co.uk", "co.uk"],
    ["www.example.com.", "example.com", "com"],
    ["docs.me.github.io", "me.github.io", "io"],
    ["gov.uk", "gov.uk", "gov.uk"],
    ["127.0.0.1:81", "127.0.0.1:81", ""],
    ["[::1]:81", "[::1]:81", ""],
    ["localhost:81", "localhost:81", ""],
    ["intranet", "intranet", ""],
  ];
  for (const [host, site, region] of cases) {
    assert.deepEqual([siteOf(`http://${host}/a.b`), regionOf(`http://${host}/a.b`)], [site, region]);
  }
});

Deno.test("a region is matched by whole labels from its end", () => {
  for (const wanted of ["uk", ".uk", "CO.UK"]) assert(inRegion("co.uk", wanted), wanted);
  for (const wanted of ["k", "co", "ac.uk", ""]) assert(!inRegion("co.uk", wanted), wanted);
  assert(inRegion("xn--p1ai", "рф"));
  assert(!inRegion("", ""));
});
