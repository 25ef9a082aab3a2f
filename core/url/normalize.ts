/**
 * The one spelling under which a URL is queued, requested and stored, or nothing if `href` is not an
 * http(s) URL.
 */
export function normalizeUrl(href: string, base?: string): string | undefined {
  const url = URL.parse(href, base);
  if (!url || (url.protocol !== "http:" && url.protocol !== "https:")) return undefined;
  url.hash = url.username = url.password = "";
  return url.href;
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
