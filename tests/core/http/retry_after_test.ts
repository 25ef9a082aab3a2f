import assert from "node:assert/strict";
import { retryAfterMs } from "../../../core/http/retry_after.ts";

const NOW = Date.UTC(2030, 0, 6, 8, 0, 0);

Deno.test("Retry-After is read as seconds or as any of the three HTTP dates", () => {
  const cases = [
    ["120", 120_000],
    ["0", 0],
    ["1.5", 1500],
    ["Sun, 06 Jan 2030 08:00:30 GMT", 30_000],
    ["Sunday, 06-Jan-30 08:00:30 GMT", 30_000],
    ["Sun Jan  6 08:00:30 2030", 30_000],
    ["Sun, 06 Jan 2030 07:00:00 GMT", 0],
    ["9".repeat(400), Number.MAX_SAFE_INTEGER],
    ["-5", undefined],
    ["soon 1", undefined],
    ["", undefined],
  ];
  for (const [value, wait] of cases) assert.equal(retryAfterMs([["Retry-After", value]], NOW), wait, value);
});

Deno.test("a date counts from the server's own clock", () => {
  const headers = [["date", "Mon, 01 Jan 2001 00:00:00 GMT"], ["retry-after", "Mon, 01 Jan 2001 00:00:09 GMT"]];
  assert.equal(retryAfterMs(headers, NOW), 9000);
});
