import assert from "node:assert/strict";
import { redirectTarget } from "../../../core/http/redirect.ts";

const FROM = "https://a.test/x/y?q";

Deno.test("a Location is resolved, and otherwise left as the server spelt it", () => {
  const cases = [
    ["z/", "https://a.test/x/z/"],
    ["//me:secret@b.test/#top", "https://b.test/"],
    ["/%7e?sid=1&utm_source=x", "https://a.test/%7e?sid=1&utm_source=x"],
    ["/caf\xc3\xa9", "https://a.test/caf%C3%A9"],
    ["/voil\xc3\xa0", "https://a.test/voil%C3%A0"],
    ["/caf\xe9", "https://a.test/caf%E9"],
    ["http://b\xc3\xbccher.test", "http://xn--bcher-kva.test/"],
  ];
  for (const [location, target] of cases) assert.equal(redirectTarget(301, [["Location", location]], FROM), target);
});

Deno.test("only five statuses redirect", () => {
  const redirects = (status) => redirectTarget(status, [["location", "/"]], FROM);
  assert.deepEqual([201, 300, 301, 302, 303, 304, 305, 307, 308].filter(redirects), [301, 302, 303, 307, 308]);
});

Deno.test("a redirect without a usable target is refused", () => {
  for (const location of ["", "http://", "file:///a", "javascript:go()", "a".repeat(3000)]) {
    assert.throws(() => redirectTarget(302, [["location", location]], FROM), { reason: "bad-redirect" });
  }
});
