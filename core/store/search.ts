import { parseSearchQuery, type SearchTerm } from "../text/search_query.ts";
import type { Condition, PageFilter } from "./corpus.ts";
import { duplicatesWithOwnMatch } from "./duplicates.ts";
import type { Store } from "./store.ts";
import type { Database } from "./database.ts";
import { LIMITS } from "../limits.ts";
import { MARKS, Snippets } from "./snippets.ts";

/** A page that matches a search. */
export interface SearchResult {
  url: string;
  title: string;
  snippet: string;
  /** Higher is better. */
  score: number;
  /** Where the matches are in the snippet, as [start, end]. */
  highlights: [number, number][];
}

interface Hit {
  id: number;
  score: number;
}

const TITLE_WEIGHT = 5;

/** The kept pages that match a query, the best first. */
export function searchCorpus({ db, corpus }: Store, query: string, filter: PageFilter, limit: number): SearchResult[] {
  const search = (filter: PageFilter): SearchResult[] =>
    searchPages(db, query, corpus.condition(filter, "kept"), limit);
  const hits = search(filter);
  if (filter.duplicates !== false || hits.length >= limit) return hits;
  if (!db.value("SELECT 1 FROM pages WHERE duplicate_of IS NOT NULL")) return hits;
  // A duplicate may have a word that its original lacks. Leaving it out would hide the only match.
  const others = duplicatesWithOwnMatch(db, search({ ...filter, duplicates: true }), hits);
  return [...hits, ...others].sort((a, b) => b.score - a.score).slice(0, limit);
}

/** Ranks by BM25 the pages that have every term, or else those that have any. */
function searchPages(db: Database, query: string, filter: Condition, limit: number): SearchResult[] {
  const { wanted, unwanted } = parseSearchQuery(query);
  if (!wanted.length) return [];
  const indexed = wanted.filter((term) => !term.isUnspaced);
  const scanned = wanted.filter((term) => term.isUnspaced);
  const condition = withScans(filter, scanned, unwanted);
  if (!indexed.length) return scan(db, scanned[0].text, condition, limit);

  for (const operator of indexed.length > 1 ? [" AND ", " OR "] : [" AND "]) {
    const phrases = (operator === " OR " ? selectiveTerms(db, indexed) : indexed).map(phrase);
    const hits = db.rows<Hit>(
      `SELECT * FROM (
         SELECT pages.id, -bm25(search, ${TITLE_WEIGHT}, 1) AS score FROM search CROSS JOIN pages ON pages.id = search.rowid
         WHERE search MATCH ? AND ${condition.sql} LIMIT ${LIMITS.rankedMatches}
       ) ORDER BY score DESC, id LIMIT ?`,
      ...[phrases.join(operator), ...condition.values, limit],
    );
    if (!hits.length) continue;
    using snippets = new Snippets(db, distinct(phrases).join(" OR "));
    return hits.map((hit) => resultOf(db, hit, snippets.of(hit.id)));
  }
  return [];
}

/** A very common term would use up the limit on ranked matches, so it counts only if no other matches. */
function selectiveTerms(db: Database, terms: SearchTerm[]): SearchTerm[] {
  const query = `SELECT count(*) FROM (SELECT 1 FROM search(?) LIMIT ${LIMITS.rankedMatches})`;
  const counts = terms.map((term) => db.value<number>(query, phrase(term))!);
  const rarer = terms.filter((_, index) => counts[index] > 0 && counts[index] < LIMITS.rankedMatches);
  return rarer.length ? rarer : terms;
}

/** Each further spelling of a word would count all its matches again. */
function distinct(phrases: string[]): string[] {
  const wordsOf = (phrase: string): string => String(phrase.toLowerCase().match(/[\p{L}\p{N}\p{M}]+|\*$/gu));
  return [...new Map(phrases.map((phrase) => [wordsOf(phrase), phrase])).values()];
}

function phrase({ text, isPrefix }: SearchTerm): string {
  return `"${text.replaceAll('"', '""')}"${isPrefix ? "*" : ""}`;
}

function withScans(filter: Condition, scanned: SearchTerm[], unwanted: SearchTerm[]): Condition {
  const contains = (term: SearchTerm): string =>
    term.isUnspaced
      ? "EXISTS (SELECT 1 FROM contents c WHERE c.id = pages.id AND instr(c.title || ' ' || c.text, ?))"
      : "pages.id IN (SELECT rowid FROM search(?))";
  return {
    sql: [filter.sql, ...scanned.map(contains), ...unwanted.map((term) => `NOT ${contains(term)}`)].join(" AND "),
    values: [...filter.values, ...[...scanned, ...unwanted].map((term) => term.isUnspaced ? term.text : phrase(term))],
  };
}

/** Reads every page, and ranks by how often `word` occurs. */
function scan(db: Database, word: string, condition: Condition, limit: number): SearchResult[] {
  const hits = db.rows<Hit & { around: string }>(
    `SELECT id, (length(text) - length(replace(text, ?1, ''))) / length(?1) AS score,
       substr(text, max(1, instr(text, ?1) - 30), 80 + length(?1)) AS around
     FROM pages JOIN contents USING (id) WHERE ${condition.sql} ORDER BY score DESC, id LIMIT ?`,
    ...[word, ...condition.values, limit],
  );
  return hits.map((hit) => resultOf(db, hit, hit.around.replaceAll(word, () => MARKS.open + word + MARKS.close)));
}

function resultOf(db: Database, { id, score }: Hit, marked: string): SearchResult {
  const page = db.row<{ url: string; title: string }>(
    "SELECT url, title FROM pages JOIN urls ON urls.id = url_id WHERE pages.id = ?",
    id,
  )!;
  const highlights: [number, number][] = [];
  let snippet = "";
  marked.replace(/\s+/g, " ").split(new RegExp(`[${MARKS.open}${MARKS.close}]`)).forEach((part, index) => {
    if (index % 2) highlights.push([snippet.length, snippet.length + part.length]);
    snippet += part;
  });
  return { ...page, snippet, score: Number(score.toPrecision(5)), highlights };
}
