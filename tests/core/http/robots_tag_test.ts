import assert from "node:assert/strict";
import { robotsTag } from "../../../core/http/robots_tag.ts";

Deno.test("X-Robots-Tag applies when it names no crawler, or us", () => {
  const cases = [
    [[], false, false],
    [["NOINDEX, follow"], true, false],
    [["noindex nofollow"], true, true],
    [["none"], true, true],
    [["otherbot: noindex, nofollow"], false, false],
    [["otherbot: noindex", "nofollow"], false, true],
    [["otherbot: noindex, Godwit: nofollow"], false, true],
    [["max-image-preview: none, nofollow"], false, true],
    [["unavailable_after: Fri, 25 Jun 2100 15:00:00 GMT, noindex"], true, false],
  ];
  for (const [lines, noindex, nofollow] of cases) {
    assert.deepEqual(robotsTag(lines.map((line) => ["X-Robots-Tag", line])), { noindex, nofollow }, String(lines));
  }
});
