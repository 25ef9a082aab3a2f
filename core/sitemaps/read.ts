import { decompress, isGzip } from "../http/compression.ts";
import { LIMITS } from "../limits.ts";
import { FetchError } from "../fetch_error.ts";
import { decodeText } from "../text/decode.ts";
import { normalizeUrl } from "../url/normalize.ts";
import { type ListEntry, readXmlEntries } from "./xml.ts";

/** The URLs that a sitemap or a feed lists. */
export interface UrlList {
  /** Only feeds have titles; otherwise they are "". */
  pages: { url: string; title: string }[];
  sitemaps: string[];
}

/**
 * The distinct, normalised URLs in a sitemap, a sitemap index, a text sitemap, or an RSS or Atom feed that was fetched
 * from `url`. The format is known by the bytes alone, since servers often mislabel these files.
 * Rejects with a `FetchError` if it is none of these, or is past a limit.
 */
export async function readUrlList(body: Uint8Array, url: string): Promise<UrlList> {
  const bytes = unpack(body);
  // Generated feeds often have blank lines above their XML declaration.
  const start = bytes.findIndex((byte) => byte !== 0x0a && byte !== 0x0d && byte !== 0x20);
  const text = (await decodeText(bytes[start] === 0x3c ? bytes.subarray(start) : bytes, { markup: "xml" })).trim();
  const pages = new Map<string, string>();
  const sitemaps = new Set<string>();
  let count = 0;

  function add({ kind, href, title }: ListEntry): void {
    if (++count > LIMITS.sitemapUrls) {
      throw new FetchError("too-large", `more than ${LIMITS.sitemapUrls} URLs are listed`);
    }
    const listed = href.length <= LIMITS.urlLength && normalizeUrl(href, url);
    if (!listed) return;
    if (kind === "sitemap") sitemaps.add(listed);
    else if (!pages.has(listed)) pages.set(listed, title);
  }

  if (text.startsWith("<")) {
    readXmlEntries(text, url, add);
  } else {
    for (const [, href] of text.matchAll(/^[ \t]*(https?:\/\/.+)/gim)) add({ kind: "page", href, title: "" });
    if (count === 0) throw new FetchError("bad-sitemap", "neither XML nor a list of URLs");
  }
  return { pages: Array.from(pages, ([url, title]) => ({ url, title })), sitemaps: [...sitemaps] };
}

function unpack(body: Uint8Array): Uint8Array {
  let bytes: Uint8Array | undefined = body;
  try {
    if (isGzip(body)) bytes = decompress("gzip", body, LIMITS.sitemapBytes);
  } catch {
    throw new FetchError("bad-sitemap", "its gzip data is damaged");
  }
  if (bytes && bytes.length <= LIMITS.sitemapBytes) return bytes;
  throw new FetchError("too-large", `the list has more than ${LIMITS.sitemapBytes} bytes`);
}
