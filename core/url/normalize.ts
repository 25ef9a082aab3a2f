import { capitalizeEscapes, decodeUnreserved } from "./escapes.ts";
import { withoutSessionsAndTracking } from "./parameters.ts";

const STRAY_PERCENT = /%(?![\da-f]{2})/i;

/**
 * The canonical form in which a URL is queued, requested and stored, or nothing if `href` is not an
 * http(s) URL. Trailing slashes, the case of the path and the order of the query all stay: a server may tell
 * them apart (RFC 3986 §6).
 */
export function normalizeUrl(href: string, base?: string): string | undefined {
  const url = URL.parse(href, base);
  if (!url || (url.protocol !== "http:" && url.protocol !== "https:")) return undefined;
  if (url.username || url.password) url.username = url.password = "";
  const whole = url.href;
  const hash = whole.indexOf("#");
  const key = hash < 0 ? whole : whole.slice(0, hash);
  if (!/[%?;(]/.test(key)) return key;
  const origin = originOf(key);
  const tidied = origin + withoutSessionsAndTracking(normalizeEscapes(key.slice(origin.length)));
  // What is left may hold a new dot segment, as in `/a/..;jsessionid=…`.
  return tidied === key ? key : normalizeUrl(tidied);
}

/** RFC 3986 §6.2.2.1 and §6.2.2.2: escapes are in capitals, and unreserved characters have none. */
function normalizeEscapes(text: string): string {
  // Next to a stray "%", a decoded character could complete a new escape.
  return capitalizeEscapes(STRAY_PERCENT.test(text) ? text : decodeUnreserved(text));
}

/** The host and port of a normalised URL: the unit of politeness. */
export function hostOf(url: string): string {
  const start = url.indexOf("//") + 2;
  return url.slice(start, url.indexOf("/", start));
}

/** The scheme, host and port of a normalised URL. */
export function originOf(url: string): string {
  return url.slice(0, url.indexOf("/", url.indexOf("//") + 2));
}
