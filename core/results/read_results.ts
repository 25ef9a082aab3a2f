// Reads the answer to a query. Only a crawl that sends forms loads this.
import { readDocument } from "../html/read_document.ts";
import { baseUrlOf } from "../html/urls.ts";
import { contentTypeOf } from "../http/media_type.ts";
import { decodeHtml } from "../parse/html.ts";
import type { PageResponse } from "../parse/parse.ts";
import { queryEncoderFor } from "../url/query_encoding.ts";
import { findLists, ROW_CHARACTERS } from "./lists.ts";
import { findNextPage } from "./next_page.ts";
import { AskedUrl } from "./query_links.ts";
import { MAX_LISTS, MAX_ROWS, type Question, type ResultPage, type ResultRow } from "./result_page.ts";

/** The crawl's options that bear on a page of results. */
export interface ReadingOptions {
  item?: string;
  robotsTags: boolean;
}

const NOTHING_FOUND = new RegExp(
  [
    "\\b(?:no|0|zero) (?:search |matching )?(?:results?|match(?:es)?|hits|records?|documents?|items?|entries|rows)\\b",
    "nothing (?:was )?(?:found|match)|(?:not|n't) (?:match|find|return|produce) any",
    "keine (?:such)?(?:treffer|ergebnisse|einträge)|nichts gefunden|aucun résultat|(?:sin|ningún) resultado",
    "no se (?:han )?encontra|nenhum resultado|nessun risultato|geen resultaten|brak wyników|inga (?:träffar|resultat)",
    "sonuç bulunamadı|ничего не найдено|нічого не знайдено|見つかりません|該当する.{0,12}ありません|[没未]有?找到|결과가 없",
  ].join("|"),
  "i",
);
/** A longer line is a snippet or an explanation, and no verdict on the query. */
const VERDICT_CHARACTERS = 160;

/** The lists of an HTML response, and the URL of its next page. Rejects with a `FetchError` past a limit. */
export async function readResults(
  { url, headers, body }: PageResponse,
  { fieldNames, words, number }: Question,
  { item, robotsTags }: ReadingOptions,
): Promise<ResultPage> {
  const { text: html, encoding } = await decodeHtml(body, contentTypeOf(headers));
  const document = readDocument(html, await queryEncoderFor(encoding));
  const source = {
    document,
    encoding,
    words,
    number,
    base: baseUrlOf(document, url),
    asked: new AskedUrl(url, fieldNames),
  };
  const next = findNextPage(source, !robotsTags);
  const found = findLists({ ...source, next });
  const items = item ? await itemRows(html, url, item) : [];
  // The user's selector is trusted, so its list has no shape to be recognised by.
  const lists = items.length && !found[0]?.rows[0].url
    ? [{ rows: items, shape: 0 }, ...found].slice(0, MAX_LISTS)
    : found;
  return {
    lists: lists.map(({ rows }) => rows),
    shapes: lists.map(({ shape }) => shape),
    next,
    saysEmpty: document.text.split("\n").some((line) => line.length <= VERDICT_CHARACTERS && NOTHING_FOUND.test(line)),
    hasItems: items.length > 0,
  };
}

async function itemRows(html: string, url: string, item: string): Promise<ResultRow[]> {
  const { readRows } = await import("../fields/rows.ts");
  return readRows(html, url, { item, field: ["text=:scope"], ignore: [] }).slice(0, MAX_ROWS)
    .flatMap(({ text }) => text ? { text: text.slice(0, ROW_CHARACTERS).toWellFormed() } : []);
}
