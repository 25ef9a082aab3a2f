import { LIMITS } from "../limits.ts";
import { FetchError } from "../fetch_error.ts";
import { escapeHighBytes } from "../url/escapes.ts";
import { type HeaderLines, headerValue } from "./fetcher.ts";

/** RFC 9110 §15.4. */
const REDIRECTS = new Set([301, 302, 303, 307, 308]);

/**
 * The URL to request next, or nothing if the response is no redirect. It is not normalised: a server that insists on
 * one spelling would cause a redirect loop. Throws a `FetchError` if the Location is unusable.
 */
export function redirectTarget(status: number, headers: HeaderLines, from: string): string | undefined {
  if (!REDIRECTS.has(status)) return undefined;
  // Escaped byte by byte, as browsers do. The URL parser would take each byte for a character and encode that.
  const location = escapeHighBytes(headerValue(headers, "location") ?? "").trim();
  if (!location) throw new FetchError("bad-redirect", `status ${status} without a Location`);
  const target = URL.parse(location, from);
  if (!target) throw new FetchError("bad-redirect", "the Location is not a URL");
  if (target.protocol !== "http:" && target.protocol !== "https:") {
    throw new FetchError("bad-redirect", `redirect to a ${target.protocol.slice(-20)} URL`);
  }
  target.hash = target.username = target.password = "";
  if (target.href.length > LIMITS.urlLength) {
    throw new FetchError("bad-redirect", `redirect to a URL of more than ${LIMITS.urlLength} characters`);
  }
  return target.href;
}
