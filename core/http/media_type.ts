import { type HeaderLines, headerValues } from "./fetcher.ts";
import { decodeUnicode } from "./unicode.ts";

const HTML_TYPES = new Set(["text/html", "application/xhtml+xml"]);
/** WHATWG MIME Sniffing §7: these say nothing, so the body decides. */
const UNKNOWN_TYPES = new Set(["", "unknown/unknown", "application/unknown"]);
const ESSENCE = /^\s*([\w!#$%&'*+.^`|~-]+\/[\w!#$%&'*+.^`|~-]+)\s*(?:[;\s]|$)/;

const SNIFFED_BYTES = 1445;
/** The patterns of §7.1. Beyond them, an XML declaration may come first, and any white space may end a tag's name. */
const HTML_START =
  /^\s*(?:<\?xml[^>]*>\s*(?=<!doctype html|<html))?<(?:!--|(?:!doctype html|html|head|script|iframe|h1|div|font|table|a|style|title|b|body|br|p|meta)[\s>])/i;

/** Whether the body is worth reading, as far as the headers tell. */
export function mayBeHtml(headers: HeaderLines): boolean {
  const type = mediaTypeOf(headers);
  return HTML_TYPES.has(type) || UNKNOWN_TYPES.has(type);
}

export function isHtml(headers: HeaderLines, body: Uint8Array): boolean {
  const type = mediaTypeOf(headers);
  if (!UNKNOWN_TYPES.has(type)) return HTML_TYPES.has(type);
  return HTML_START.test(decodeUnicode(body.subarray(0, SNIFFED_BYTES)));
}

/** WHATWG Fetch, "extract a MIME type": of several, the last valid one counts. */
function mediaTypeOf(headers: HeaderLines): string {
  const values = headerValues(headers, "content-type").flatMap((line) => line.replace(/"[^"]*"/g, "").split(","));
  const types = values.map((value) => ESSENCE.exec(value)?.[1].toLowerCase());
  return types.findLast((type) => type !== undefined && type !== "*/*") ?? "";
}
