// A document as a page. All of it is content, so none of the rules for a web page's boilerplate apply.
import { messageOf } from "../errors.ts";
import { FetchError } from "../fetch_error.ts";
import { excerpt } from "../html/excerpts.ts";
import { Hint } from "../html/hints.ts";
import { readLinks } from "../html/links.ts";
import { selectedText } from "../html/main_text.ts";
import type { ParsedPage } from "../html/page.ts";
import { readDocument } from "../html/read_document.ts";
import { Selection } from "../html/selection.ts";
import type { DocumentFormat } from "../parse/formats.ts";
import { readReservation } from "../rights/tdmrep.ts";
import { readDate } from "../text/dates.ts";
import { normalizeUrl } from "../url/normalize.ts";
import { cleanHtml } from "./clean_html.ts";
import { escaped } from "./markup.ts";
import { authorsOf, titleOf } from "./properties.ts";
import type { ReadDocument, Reader } from "./reader.ts";

/** A file to read, and the URL that it came from. */
export interface DocumentFile {
  format: DocumentFormat;
  body: Uint8Array;
  charset?: string;
  url: string;
}

const READERS: Record<DocumentFormat, () => Promise<Reader>> = {
  pdf: () => import("./pdf/pdf.ts"),
  docx: () => import("./docx.ts"),
  pptx: () => import("./pptx.ts"),
  xlsx: () => import("./xlsx.ts"),
  odt: () => import("./odt.ts"),
  epub: () => import("./epub.ts"),
  text: () => import("./plain_text.ts"),
  markdown: () => import("./markdown.ts"),
};

/** The export of versions asks for one body's text and then for its HTML. */
const readings = new WeakMap<Uint8Array, { url: string; document: ReadDocument }>();

/** A document's text, links and metadata. Rejects with a `FetchError` if it has no text. */
export async function documentPage(file: DocumentFile): Promise<ParsedPage> {
  const { html, ...properties } = await read(file);
  const document = readDocument(html);
  const { elements } = document;
  const all = new Selection(document).add(elements[0], () => false);
  const text = selectedText(document, all.characters);
  if (!/[\p{L}\p{N}]/u.test(text)) throw new FetchError("no-text");
  const hints = new Uint8Array(elements.length).fill(Hint.None);
  const heading = elements.find(({ name }) => /^h[1-6]$/.test(name));
  const lang = excerpt(properties.lang, 35);
  const tdmMeta = readReservation(properties.tdmReservation);
  return {
    title: titleOf(properties.title, text, heading),
    description: excerpt(properties.description, 2000),
    lang,
    published: readDate(properties.date ?? "", lang),
    authors: authorsOf(properties.authors ?? []),
    text,
    links: readLinks(document, all, hints, normalizeUrl(file.url) ?? file.url, file.url),
    ...{ forms: [], feeds: [], noindex: false, nofollow: false },
    ...tdmMeta !== undefined && { signals: { tdmMeta } },
  };
}

/** A document's content as plain HTML with absolute URLs. */
export async function documentContent(file: DocumentFile): Promise<string> {
  return (await read(file)).html;
}

/** A document as a whole web page. */
export async function documentHtml(file: DocumentFile): Promise<string> {
  const { title, html } = await read(file);
  return `<!doctype html><meta charset="utf-8"><title>${escaped(titleOf(title, ""))}</title><main>${html}</main>`;
}

async function read({ format, body, charset, url }: DocumentFile): Promise<ReadDocument> {
  const known = readings.get(body);
  if (known?.url === url) return known.document;
  const reader = await READERS[format]();
  try {
    const { html, ...properties } = await reader.read(body, charset);
    const document = { ...properties, html: cleanHtml(html, url) };
    readings.set(body, { url, document });
    return document;
  } catch (error) {
    if (error instanceof FetchError) throw error;
    throw new FetchError("damaged", `not a whole ${format.toUpperCase()} file: ${messageOf(error).slice(0, 200)}`);
  }
}
