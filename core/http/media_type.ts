// @ts-types="@types/whatwg-mimetype"
import { MIMEType } from "whatwg-mimetype";
import { type HeaderLines, headerValues } from "./fetcher.ts";

/** What a response's Content-Type header declares. */
export interface ContentType {
  /** In lower case and without parameters. Absent if the header is missing, invalid or says "unknown". */
  mediaType?: string;
  charset?: string;
}

/** WHATWG MIME Sniffing §7: these say nothing about the body. */
const UNKNOWN_TYPES = new Set(["unknown/unknown", "application/unknown", "*/*"]);
/** One of a header's comma-separated values. A comma in quotes separates nothing. */
const LIST_ITEM = /(?:"[^"]*"|[^,])+/g;

/** Each step asks again, and most responses have the type of the one before. */
let last = { key: "", type: parseContentType([]) };

/** Reads Content-Type. Of several values, the last valid one counts (WHATWG Fetch, "extract a MIME type"). */
export function contentTypeOf(headers: HeaderLines): Readonly<ContentType> {
  const lines = headerValues(headers, "content-type");
  const key = lines.join("\n");
  if (key !== last.key) last = { key, type: parseContentType(lines) };
  return last.type;
}

function parseContentType(lines: string[]): ContentType {
  const types = lines
    .flatMap((line) => line.match(LIST_ITEM) ?? [])
    // Some servers leave out the semicolon before a parameter, or put its value in single quotes.
    .flatMap((value) => MIMEType.parse(value.trim().replace(/\s/, ";").replaceAll("'", "")) ?? []);
  return {
    mediaType: types.findLast(({ essence }) => !UNKNOWN_TYPES.has(essence))?.essence,
    charset: types.map(({ parameters }) => parameters.get("charset")).findLast(Boolean),
  };
}
