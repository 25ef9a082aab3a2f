import { parseSearchQuery } from "../../core/search/query.ts";
import type { Encode } from "../../core/search/meaning.ts";
import { findMatches, type Matches } from "../../core/search/search.ts";
import { snippetOf } from "../../core/search/snippets.ts";
import { listItemOf, type PageListItem, type Paginated, type Paging } from "../../core/store/browse.ts";
import { pageTextOf, type SearchFilter } from "../../core/store/search.ts";
import type { Store } from "../../core/store/store.ts";
import { languageOf } from "../../core/text/language.ts";
import { withCurrentIndex } from "./current_index.ts";
import { loadEncode } from "./encode.ts";

/** Which matches to give, and how. */
export interface SearchRequest extends SearchFilter, Paging {
  /** False ranks by words alone, though the crawl has an encoder. */
  meaning?: boolean;
  /** Give each page's verdict too. */
  verdicts?: boolean;
  /** Give each page's best passage, with the link to its section. */
  passages?: boolean;
  /** Takes the progress of indexing, and of a model's download. */
  notify?(message: string): void;
  /** Is called before a model is loaded, and before each page is cut into passages. */
  onSlowStep?(): void;
}

type Verdict = Pick<PageListItem, "topics" | "scores" | "kept" | "reason" | "mark">;

/** A page that matches a search. */
export interface SearchResult extends Partial<Verdict> {
  url: string;
  title: string;
  snippet: string;
  /** Higher is better. */
  score: number;
  /** Where the matches are in the snippet, as [start, end]. */
  highlights: [number, number][];
  /** Of a passage: the headings over it, outermost first, and its Markdown. */
  headings?: string[];
  text?: string;
}

/** One page of results, and how many there are in all. */
export interface SearchResults extends Paginated<SearchResult> {
  total: number;
}

/** A process that answers many queries loads each model once. */
const encoders = new Map<string, Encode>();

/** The ids of the matches, the best first and those without a stored text last, and what passages are chosen by. */
export async function rank(
  store: Store,
  typed: string,
  request: Omit<SearchRequest, "passages" | "verdicts">,
): Promise<Matches & { vector?: Float32Array; encode?: Encode }> {
  const { meaning = true, notify = () => {}, onSlowStep, ...wanted } = request;
  store.corpus.check(wanted);
  const query = parseSearchQuery(typed);
  // Only kept pages are encoded.
  const model = meaning && wanted.kept !== false && query.wanted.length ? store.plan.encoder : undefined;
  if (model && !encoders.has(model)) {
    onSlowStep?.();
    encoders.set(model, (await loadEncode(model, notify)).encode);
  }
  const encode = model ? encoders.get(model) : undefined;
  const unsigned = typed.replace(/(?<!\S)-(?:"[^"]*"|[^\s-]\S*)/g, "").trim() || typed;
  const vector = (await encode?.([unsigned.toWellFormed()]))?.[0];
  const textless = wanted.kept === false
    ? (await import("./textless.ts")).findTextless(store, query, wanted, onSlowStep)
    : [];
  const matches = withCurrentIndex(store, notify, (index) => {
    const unencoded = vector ? store.textLog.countKept(index.vectors.last, store.textLog.last) : 0;
    if (unencoded) notify(`Pages that are found by their words alone until the crawl has encoded them: ${unencoded}.`);
    return findMatches(store, index, query, { ...wanted, isStrict: textless.length > 0 }, vector);
  });
  const { cursor = 0, limit } = wanted;
  const items = matches.items.concat(textless.slice(Math.max(0, cursor - matches.total))).slice(0, limit);
  const total = matches.total + textless.length;
  return { ...matches, items, next: cursor + limit < total ? cursor + limit : null, total, vector, encode };
}

/** The pages that match a query, the best first. */
export async function search(
  store: Store,
  typed: string,
  { passages, verdicts, ...request }: SearchRequest,
): Promise<SearchResults> {
  const { items, sought, vector, encode, ...paging } = await rank(store, typed, request);
  const results = await Array.fromAsync(items, async ({ id, score }): Promise<SearchResult> => {
    const { url, title, text, lang } = pageTextOf(store, id);
    const language = languageOf(lang, text || title);
    if (passages) request.onSlowStep?.();
    const passage = passages && text
      ? await (await import("./passages.ts")).bestPassage(store, url, { language, sought, vector, encode })
      : undefined;
    const { snippet, highlights } = passage?.shown ?? snippetOf(text, language, sought);
    const result = {
      url,
      title,
      snippet,
      score: Number(score.toPrecision(5)),
      highlights,
      ...verdicts && verdictOf(store, id),
    };
    return passages
      ? { ...result, url: passage?.url ?? url, headings: passage?.headings ?? [], text: passage?.text ?? "" }
      : result;
  });
  return { items: results, ...paging };
}

function verdictOf(store: Store, id: number): Verdict {
  const { topics, scores, kept, reason, mark } = listItemOf(store, id);
  return { topics, scores, kept, reason, mark };
}
