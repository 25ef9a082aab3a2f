// Hands a response to the parser of its format.
import { FetchError } from "../fetch_error.ts";
import type { ParsedPage } from "../html/page.ts";
import type { HeaderLines } from "../http/fetcher.ts";
import { type ContentType, contentTypeOf } from "../http/media_type.ts";
import { robotsTag } from "../http/robots_tag.ts";
import { documentParser } from "./document.ts";
import { type Format, formatOfMediaType, FORMATS } from "./formats.ts";
import { htmlParser } from "./html.ts";
import { fileNameOf, formatOf } from "./identify.ts";
import type { Parser } from "./parser.ts";

/** A parsed response. */
export interface TypedPage extends ParsedPage {
  /** The media type that it was read as. */
  type: string;
}

/** A response to read. Without a `format`, it is read as the one that it has. */
export interface PageResponse {
  url: string;
  headers: HeaderLines;
  body: Uint8Array;
  format?: Format;
}

/** Whether the body may be HTML, as far as the headers tell. */
export function mayBeHtml(headers: HeaderLines): boolean {
  const { mediaType } = contentTypeOf(headers);
  return mediaType === undefined || formatOfMediaType(mediaType) === "html";
}

/** Whether a response is HTML. */
export function isHtml(headers: HeaderLines, body: Uint8Array): boolean {
  return formatOf("", headers, body) === "html";
}

/**
 * Parses a response, by default in the format that it has, or else as HTML. X-Robots-Tag headers count like robots meta
 * tags, and a page's nofollow is set on each of its links. Rejects with a `FetchError` if the body is unreadable or
 * past a limit.
 */
export function parseResponse(url: string, headers: HeaderLines, body: Uint8Array, as?: Format): Promise<TypedPage> {
  return withParser(url, headers, body, as, async (parser, declared, format) => {
    const page = await parser.parse(body, declared, url);
    const tag = robotsTag(headers);
    const noindex = page.noindex || tag.noindex;
    const nofollow = page.nofollow || tag.nofollow;
    const links = nofollow ? page.links.map((link) => ({ ...link, nofollow })) : page.links;
    const isXhtml = format === "html" && declared.mediaType === "application/xhtml+xml";
    const title = page.title || (format === "html" ? "" : fileNameOf(url, headers).slice(0, 200));
    return { ...page, title, noindex, nofollow, links, type: FORMATS[format].mediaTypes[Number(isXhtml)] };
  });
}

/** A response's whole document as HTML, whatever its format. */
export function responseAsHtml(url: string, headers: HeaderLines, body: Uint8Array, as?: Format): Promise<string> {
  return withParser(url, headers, body, as, (parser, declared) => parser.toHtml(body, declared, url));
}

/** A response's main content as plain HTML, whatever its format. */
export function responseAsMainHtml(url: string, headers: HeaderLines, body: Uint8Array): Promise<string> {
  return withParser(url, headers, body, undefined, (parser, declared) => parser.toMainHtml(body, declared, url));
}

async function withParser<Result>(
  url: string,
  headers: HeaderLines,
  body: Uint8Array,
  given: Format | undefined,
  use: (parser: Parser, declared: ContentType, format: Format) => Promise<Result>,
): Promise<Result> {
  const declared = contentTypeOf(headers);
  const format = given ?? formatOf(url, headers, body) ?? "html";
  if (format === "html") return use(htmlParser, declared, format);
  try {
    return await use(documentParser(format), declared, format);
  } catch (error) {
    // Release 0.1 stored all that was declared as HTML, and one such file must not end an export.
    if (given || !(error instanceof FetchError) || formatOfMediaType(declared.mediaType) !== "html") throw error;
    return use(htmlParser, declared, "html");
  }
}
