import { UNSPACED } from "./words.ts";

/** What a typed query asks for. Each item is a word or a phrase. */
export interface SearchQuery {
  wanted: SearchTerm[];
  unwanted: SearchTerm[];
}

/** A word or a phrase of a query. */
export interface SearchTerm {
  text: string;
  /** `migr*` finds every word that begins so. */
  isPrefix: boolean;
  /** The index splits text at spaces, so it cannot find a word in a script that has none. */
  isUnspaced: boolean;
}

const MAX_TERMS = 64;
const TERM = /(-?)(?:["“”„]([^"“”„]*)["“”„]?|([^\s"“”„]+))/gu;

/** Reads words, "phrases", prefixes* and -exclusions. Any text is a valid query. */
export function parseSearchQuery(typed: string): SearchQuery {
  const query: SearchQuery = { wanted: [], unwanted: [] };
  const matches = [...typed.replace(/\p{Cc}/gu, " ").matchAll(TERM)].filter(([all]) => /[\p{L}\p{N}]/u.test(all));
  for (const [, minus, phrase, word] of matches.slice(0, MAX_TERMS)) {
    const text = phrase ?? word.replace(/\*+$/, "");
    const term = { text, isPrefix: word?.endsWith("*") ?? false, isUnspaced: UNSPACED.test(text) };
    // `--force` is something to look for, not an exclusion.
    (minus && !word?.startsWith("-") ? query.unwanted : query.wanted).push(term);
  }
  return query.wanted.length ? query : { wanted: query.unwanted, unwanted: [] };
}
