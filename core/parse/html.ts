import { mainContentHtml } from "../html/main_html.ts";
import { parsePage } from "../html/parse.ts";
import type { ContentType } from "../http/media_type.ts";
import { decode } from "../text/decode.ts";
import { type QueryEncoder, queryEncoderFor } from "../url/query_encoding.ts";
import type { Parser } from "./parser.ts";

/** The parser for HTML and XHTML. */
export const htmlParser: Parser = {
  parse: (body, type, url) => read(body, type, url, parsePage),
  toHtml: async (body, type) => (await decodeHtml(body, type)).text,
  toMainHtml: (body, type, url) =>
    read(body, type, url, (html, url, encodeQuery) => mainContentHtml(html, url, encodeQuery)),
};

/** The text of an HTML body, and the name of its encoding. */
export function decodeHtml(body: Uint8Array, { mediaType, charset }: ContentType): ReturnType<typeof decode> {
  return decode(body, { markup: mediaType === "application/xhtml+xml" ? "xml" : "html", charset });
}

async function read<Result>(
  body: Uint8Array,
  type: ContentType,
  url: string,
  reader: (html: string, url: string, encodeQuery: QueryEncoder | undefined, encoding: string) => Result,
): Promise<Result> {
  const { text, encoding } = await decodeHtml(body, type);
  return reader(text, url, await queryEncoderFor(encoding), encoding);
}
