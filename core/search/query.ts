import { UNSPACED, wordsOf } from "../text/words.ts";
import { RUN } from "./terms.ts";

/** What a typed query asks for. */
export interface SearchQuery {
  wanted: Clause[];
  unwanted: Clause[];
  /** The stretches without spaces that were cut into several clauses. */
  runs: string[];
}

/** What stands between two spaces or two quotes. */
export interface Clause {
  text: string;
  /** A page must have these next to each other. */
  words: string[];
  isQuoted: boolean;
  /** `migr*` finds every word that begins so. */
  isPrefix: boolean;
}

const MAX_WORDS = 64;
const MAX_LENGTH = 10_000;
const CLAUSE = /(-?)(?:["“”„]([^"“”„]*)["“”„]?|([^\s"“”„]+))/gu;

/** Reads words, "phrases", prefixes* and -exclusions. Any text is a valid query. */
export function parseSearchQuery(typed: string): SearchQuery {
  const query: SearchQuery = { wanted: [], unwanted: [], runs: [] };
  let room = MAX_WORDS;
  // Only widths are normalised here, since Thai is cut into other words after that.
  const plain = typed.slice(0, MAX_LENGTH).toWellFormed().replace(/\p{Cc}/gu, " ")
    .replace(/[\uff00-\uffef]+/g, (run) => run.normalize("NFKC"));
  for (const [, minus, phrase, word] of plain.matchAll(CLAUSE)) {
    const text = phrase ?? word.replace(/\*+$/, "");
    const words = wordsOf(text).slice(0, room);
    room -= words.length;
    if (!words.length) continue;
    const clause = { text, words, isQuoted: phrase !== undefined, isPrefix: word?.endsWith("*") ?? false };
    // `--force` is something to look for, not an exclusion.
    if (minus && !word?.startsWith("-")) query.unwanted.push(clause);
    else if (clause.isQuoted || !UNSPACED.test(text)) query.wanted.push(clause);
    else {
      query.wanted.push(...words.map((word) => ({ text: word, words: [word], isQuoted: false, isPrefix: false })));
      query.runs.push(...text.match(RUN) ?? []);
    }
  }
  return query.wanted.length ? query : { wanted: query.unwanted, unwanted: [], runs: [] };
}
