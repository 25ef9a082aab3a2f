import { decodeHtml } from "../html/charset.ts";
import { parsePage } from "../html/parse.ts";
import { decodeUnicode } from "../http/unicode.ts";
import type { Parser } from "./parser.ts";

/** WHATWG MIME Sniffing §5.2. */
const SNIFFED_BYTES = 1445;
/** The patterns of §7.1, and also `<meta`, a leading XML declaration, and any white space after a tag's name. */
const HTML_START =
  /^\s*(?:<\?xml[^>]*>\s*(?=<!doctype html|<html))?<(?:!--|(?:!doctype html|html|head|script|iframe|h1|div|font|table|a|style|title|b|body|br|p|meta)[\s>])/i;

/** The parser for HTML and XHTML. */
export const htmlParser: Parser = {
  recognizes: (body) => HTML_START.test(decodeUnicode(body.subarray(0, SNIFFED_BYTES))),
  parse: async (body, contentType, url) => parsePage(await htmlParser.toHtml(body, contentType), url),
  toHtml: (body, contentType) => Promise.resolve(decodeHtml(body, contentType)),
};
