// @ts-types="@types/whatwg-mimetype"
import { MIMEType } from "whatwg-mimetype";
import { type HeaderLines, headerValues } from "./fetcher.ts";

/** WHATWG MIME Sniffing §7: these say nothing about the body. */
const UNKNOWN_TYPES = new Set(["unknown/unknown", "application/unknown", "*/*"]);
/** One of a header's comma-separated values. A comma in quotes separates nothing. */
const LIST_ITEM = /(?:"[^"]*"|[^,])+/g;

/**
 * The media type in lower case and without parameters, or nothing if the response declares none. Of several, the last
 * valid one counts (WHATWG Fetch, "extract a MIME type").
 */
export function mediaTypeOf(headers: HeaderLines): string | undefined {
  return headerValues(headers, "content-type")
    .flatMap((line) => line.match(LIST_ITEM) ?? [])
    // Some servers leave out the semicolon before a parameter.
    .map((value) => MIMEType.parse(value.trim().split(/\s/, 1)[0])?.essence)
    .findLast((type) => type !== undefined && !UNKNOWN_TYPES.has(type));
}
