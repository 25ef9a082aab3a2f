// A page's text under `--content` and `--ignore`. The selector libraries load only if one of those is given.
import { findContentRegion, wholeRegion } from "../html/content_region.ts";
import { findMainContent } from "../html/main_content.ts";
import { mainContentHtml } from "../html/main_html.ts";
import { selectedText } from "../html/main_text.ts";
import { readDocument } from "../html/read_document.ts";
import { isDocument } from "../parse/formats.ts";
import { formatOf } from "../parse/identify.ts";
import { type PageResponse, responseAsHtml, responseAsMainHtml, type TypedPage } from "../parse/parse.ts";
import { type Fingerprint, fingerprintOf } from "../text/fingerprint.ts";
import { choosesText, type Selectors } from "./selectors.ts";

/** A page whose text may be the one that selectors chose. */
export interface ChosenPage extends TypedPage {
  /** If it is, the text that Godwit finds by itself. That still tells whether the response is a real, whole page. */
  foundText?: string;
}

/** A shorter text, such as a price, is too little to tell one page from another. */
const TELLING_CHARACTERS = 200;

/** The page with the text that the selectors choose. Rejects with a `FetchError` past a limit. */
export async function withChosenText(
  page: TypedPage,
  response: PageResponse,
  selectors: Selectors | undefined,
): Promise<ChosenPage> {
  const narrowed = await narrow(response, selectors);
  if (!narrowed) return page;
  const document = readDocument(narrowed.html);
  const text = selectedText(document, findMainContent(narrowed.findRegion(document)));
  return text === page.text ? page : { ...page, text, foundText: page.text };
}

/** The same text as plain HTML, for Markdown. */
export async function chosenHtml(response: PageResponse, selectors: Selectors | undefined): Promise<string> {
  const { url, headers, body } = response;
  const narrowed = await narrow(response, selectors);
  if (!narrowed) return await responseAsMainHtml(url, headers, body);
  return mainContentHtml(narrowed.html, url, undefined, narrowed.findRegion);
}

/** The found text, and the chosen one where that is not a part of it. */
export function allTextOf({ text, foundText = text }: ChosenPage): string {
  return foundText.includes(text) ? foundText : `${foundText}\n${text}`;
}

/**
 * The page's fingerprint. Pages that differ only outside their chosen part are no trap, and those that share a short
 * one, such as "Sold out", have not all become one page.
 */
export function fingerprintOfPage(page: ChosenPage): Fingerprint {
  const all = fingerprintOf(page.foundText === undefined ? page.text : allTextOf(page));
  const isTelling = page.foundText !== undefined && page.text.length >= TELLING_CHARACTERS;
  return isTelling ? { ...all, sketch: fingerprintOf(page.text).sketch } : all;
}

/** Gives nothing if no selector matches. */
async function narrow(
  { url, headers, body, format }: PageResponse,
  selectors: Selectors | undefined,
): Promise<{ html: string; findRegion: typeof findContentRegion } | undefined> {
  if (!choosesText(selectors)) return undefined;
  const { narrowHtml } = await import("./narrow.ts");
  const { html, hasContent, ignored } = narrowHtml(await responseAsHtml(url, headers, body, format), selectors!);
  if (!hasContent && !ignored.length) return undefined;
  // A document has no boilerplate.
  const isWhole = hasContent || isDocument(format ?? formatOf(url, headers, body));
  return { html, findRegion: isWhole ? wholeRegion : findContentRegion };
}
