import { parsePage } from "../html/parse.ts";
import { decodeText, toByteString } from "../text/decode.ts";
import type { Parser } from "./parser.ts";

/** WHATWG MIME Sniffing §5.2. */
const SNIFFED_BYTES = 1445;
/** The patterns of §7.1, and also `<meta`, a leading XML declaration, and any white space after a tag's name. */
const HTML_START =
  /^\s*(?:<\?xml[^>]*>\s*(?=<!doctype html|<html))?<(?:!--|(?:!doctype html|html|head|script|iframe|h1|div|font|table|a|style|title|b|body|br|p|meta)[\s>])/i;

/** The parser for HTML and XHTML. */
export const htmlParser: Parser = {
  recognizes: (body) => HTML_START.test(toByteString(body.subarray(0, SNIFFED_BYTES))),
  parse: async (body, type, url) => parsePage(await htmlParser.toHtml(body, type), url),
  toHtml: (body, { mediaType, charset }) =>
    decodeText(body, { markup: mediaType === "application/xhtml+xml" ? "xml" : "html", charset }),
};
