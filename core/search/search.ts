// Answers a query: by its words, and by its meaning if its vector is given.
import type { Paginated, Paging } from "../store/browse.ts";
import { filterPages, pageTextOf, type SearchFilter, withoutDuplicates } from "../store/search.ts";
import type { SearchIndex } from "../store/search_index.ts";
import type { Store } from "../store/store.ts";
import { addFeedback } from "./feedback.ts";
import { candidatesFor, cosineOf } from "./meaning.ts";
import type { SearchQuery } from "./query.ts";
import { type Sought, WordRanking } from "./rank.ts";
import { IndexReader } from "./reader.ts";
import { bestOf } from "./scores.ts";

/** Which matches to give. */
export interface MatchRequest extends SearchFilter, Paging {
  /** Whether to give no match at all, rather than fall back on a looser reading of the query. */
  isStrict?: boolean;
}

/** One page of a query's matches, the best first. */
export interface Matches extends Paginated<{ id: number; score: number }> {
  total: number;
  sought: Sought[];
}

/** Meaning ranks the best this many matches of the words anew, and adds up to this many pages that lack them. */
const RERANKED = 500;
const ADDED = 50;
/** A page that lacks the words needs this cosine. */
const MIN_COSINE = 0.3;
/** What the best match of the words gets for them, beside a cosine. */
const WORDS_WEIGHT = 0.7;

/** Ranks every match. The index must be up to date. */
export function findMatches(
  store: Store,
  index: SearchIndex,
  query: SearchQuery,
  { limit, cursor = 0, isStrict, ...filter }: MatchRequest,
  vector?: Float32Array,
): Matches {
  if (!query.wanted.length) return { items: [], next: null, total: 0, sought: [] };
  const reader = new IndexReader(index);
  const ranking = new WordRanking(reader, query);
  const { scores, sought } = ranking;
  const allowed = filterPages(store, filter);
  let ids = ranking.readings().take(isStrict ? 1 : Infinity).map(allowed).find(({ length }) => length > 0) ??
    new Int32Array();
  if (ranking.isQuestion) addFeedback(reader, scores, ids, sought.length, (id) => pageTextOf(store, id));
  if (vector) {
    const keep = (ids: Int32Array): Int32Array => allowed(ids).filter((id) => !ranking.isExcluded(id));
    const isLiteral = query.wanted.some(({ isQuoted, isPrefix }) => isQuoted || isPrefix);
    const near = isLiteral ? [] : candidatesFor(index.vectors, vector, reader.lengths.length, keep);
    ids = addMeaning(ids, near, ranking, (id) => cosineOf(index.vectors, vector, id));
  }
  if (filter.duplicates === false) ids = withoutDuplicates(store, ids, reader.lengths.length);
  const items = bestOf(ids, scores.values, cursor + limit).slice(cursor).map((id) => ({
    id,
    score: scores.values[id],
  }));
  return { items, next: cursor + limit < ids.length ? cursor + limit : null, total: ids.length, sought };
}

/** Mixes cosines into the scores, and returns the matches with those of the `near` pages that are near enough. */
function addMeaning(
  matches: Int32Array,
  near: number[],
  { scores: { values }, sought }: WordRanking,
  cosineOf: (id: number) => number | undefined,
): Int32Array {
  const best = bestOf(matches, values, RERANKED);
  const cosines = new Map([...best, ...near].map((id) => [id, Math.max(0, cosineOf(id) ?? MIN_COSINE)]));
  // Where the best match has few of the words, as across languages, they count for little.
  const full = Math.max(values[best[0]] ?? 0, sought.reduce((sum, { weight }) => sum + weight, 0) / 2) || 1;
  for (let id = 0; id < values.length; id++) values[id] *= WORDS_WEIGHT / full;
  for (const [id, cosine] of cosines) values[id] += cosine;
  const isMatch = new Uint8Array(values.length);
  for (const id of matches) isMatch[id] = 1;
  const added = near.filter((id) => cosines.get(id)! >= MIN_COSINE).sort((a, b) => cosines.get(b)! - cosines.get(a)!)
    .slice(0, ADDED).filter((id) => !isMatch[id]);
  const all = new Int32Array(matches.length + added.length);
  all.set(matches);
  all.set(added, matches.length);
  return all;
}
