import { type HeaderLines, headerValue } from "./fetcher.ts";

/** How long the server asks us to wait (RFC 9110 §10.2.3), if it says so readably. The caller sets the upper limit. */
export function retryAfterMs(headers: HeaderLines, now: number): number | undefined {
  const value = headerValue(headers, "retry-after")?.trim() ?? "";
  if (/^\d+(?:\.\d+)?$/.test(value)) return Math.min(Math.ceil(Number(value) * 1000), Number.MAX_SAFE_INTEGER);
  const until = parseHttpDate(value);
  if (until === undefined) return undefined;
  // The date is by the server's clock, which may differ from ours.
  return Math.max(0, until - (parseHttpDate(headerValue(headers, "date") ?? "") ?? now));
}

/** RFC 9110 §5.6.7. `Date.parse` alone finds a date in almost anything, and reads the asctime form as local time. */
function parseHttpDate(value: string): number | undefined {
  if (!/\d\d:\d\d:\d\d/.test(value)) return undefined;
  const time = Date.parse(/:\d\d \d{4}$/.test(value) ? `${value} GMT` : value);
  return Number.isNaN(time) ? undefined : time;
}
