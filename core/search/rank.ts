// Finds the pages that match a query, and scores them by BM25.
import { languageOf } from "../text/language.ts";
import { UNSPACED } from "../text/words.ts";
import type { Clause, SearchQuery } from "./query.ts";
import { type Counts, exactly, type IndexReader, type TermRange } from "./reader.ts";
import { Scores } from "./scores.ts";
import { fold, identifiersIn, piecesOfQueryWord, piecesOfRun, spellingsOf, stemmerOf } from "./terms.ts";

/** A typed word, for finding it again in a text. */
export interface Sought {
  ranges: TermRange[];
  /** What a longer word must contain to match, if any may. */
  inside?: string;
  /** Higher for a rarer word. */
  weight: number;
}

/** What a piece of a word counts for, beside a word. */
const PIECE_WEIGHT = 0.3;
/** Up to this many words are keywords, of which a page should have all. More are a question. */
const KEYWORDS = 3;
/** Each piece takes a pass over the index, so a long query's later words go without. */
const MAX_PIECES = 48;
/** Among more pages than this, only a word's rarest pieces are read. The others cost most, and say least. */
const MANY_PAGES = 200_000;
const RAREST_PIECES = 2;
const LAST_CHARACTER = "\u{10ffff}";

/** One query's words in the index. */
export class WordRanking {
  readonly scores: Scores;
  readonly sought: Sought[] = [];
  readonly isQuestion: boolean;
  /** For each wanted clause that is more than stop words: the pages that have it, and whether they have to. */
  readonly #clauses: { has: Counts; isRequired: boolean }[];
  /** The pages that nearly match: by part of a compound, the words of a question's phrase, or a stop word. */
  #near: Counts;
  readonly #unwanted: Counts[];
  /** The pieces that have been scored. */
  readonly #pieces = new Set<string>();

  constructor(private readonly reader: IndexReader, { wanted, unwanted, runs }: SearchQuery) {
    this.scores = new Scores(reader);
    this.#near = new Uint8Array(reader.lengths.length);
    this.isQuestion = wanted.length > KEYWORDS;
    const language = languageOf(reader.languages[0] ?? "", wanted.map(({ text }) => text).join(" "));
    const isTelling = (word: string): boolean => !stemmerOf(language).isIgnored(word);
    const telling = wanted.filter(({ words, isQuoted, isPrefix }) => isQuoted || isPrefix || words.some(isTelling));
    const distinct = new Map((telling.length ? telling : wanted).map((clause) => [JSON.stringify(clause), clause]));
    // Among keywords, even a stop word may tell, as in "vitamin A".
    const stopWords = this.isQuestion || !telling.length ? [] : wanted.filter((clause) => !telling.includes(clause));
    for (const has of stopWords.map((clause) => this.#pagesWith(clause, true))) this.#near = either(this.#near, has);
    this.#clauses = Array.from(distinct.values(), (clause) => (
      { has: this.#pagesWith(clause, true), isRequired: clause.isQuoted || !this.isQuestion }
    ));
    // A name that the dictionary lacks is cut at random, in the query as on a page.
    const pieces = this.#affordable([...new Set(runs.flatMap(piecesOfRun)).difference(this.#pieces)]);
    for (const piece of pieces.slice(0, Math.max(0, MAX_PIECES - this.#pieces.size))) {
      this.scores.add(reader.counts([exactly(piece)]), PIECE_WEIGHT);
    }
    this.#unwanted = unwanted.map((clause) => this.#pagesWith(clause, false));
  }

  /** The ids of the matching pages, in ever looser readings of the query. The first that has any counts. */
  *readings(): Generator<Int32Array> {
    const required = this.#clauses.filter(({ isRequired }) => isRequired).map(({ has }) => has);
    if (required.length) yield this.#ids(required.reduce(both));
    const any = this.#clauses.map(({ has }) => has).reduce(either);
    if (!this.isQuestion) yield this.#ids(any);
    yield this.#ids(either(any, this.#near));
  }

  /** Whether a page has something that the query leaves out. */
  isExcluded(id: number): boolean {
    return this.#unwanted.some((has) => has[id]);
  }

  #affordable(pieces: string[]): string[] {
    const { reader } = this;
    if (reader.pageCount <= MANY_PAGES) return pieces;
    return pieces.sort((a, b) => reader.shareOf(a) - reader.shareOf(b)).slice(0, RAREST_PIECES);
  }

  #ids(has: Counts): Int32Array {
    const ids = new Int32Array(has.length);
    let count = 0;
    for (let id = 0; id < has.length; id++) {
      if (has[id] && !(this.#unwanted.length && this.isExcluded(id))) ids[count++] = id;
    }
    return ids.subarray(0, count);
  }

  #pagesWith({ text, words, isPrefix, isQuoted }: Clause, isScored: boolean): Counts {
    const [identifier] = identifiersIn(text);
    const isIdentifier = identifier && /^[^\p{L}\p{N}]*\w+[^\p{L}\p{N}]*$/u.test(text);
    const spellings = (word: string): TermRange[] => spellingsOf(word, this.reader.languages).map(exactly);
    const ranges = words.map(spellings);
    if (isPrefix) ranges.at(-1)!.push([fold(words.at(-1)!), fold(words.at(-1)!) + LAST_CHARACTER]);
    const isExact = isPrefix || !isScored || isQuoted;
    const counts = words.map((word, i) => this.#pagesWithWord(word, ranges[i], isScored, !isExact && !isIdentifier));
    if (isIdentifier) {
      const whole = this.reader.counts([[identifier, identifier + (isPrefix ? LAST_CHARACTER : "")]]);
      if (isScored) this.scores.add(whole, 1);
      return whole;
    }
    // In a question, "boundary-layer" may as well be two words.
    if (this.isQuestion && !isExact) return counts.reduce(both);
    if (this.isQuestion && isScored) this.#near = either(this.#near, counts.reduce(both));
    const inARow = words.length > 1 ? this.reader.phrase(ranges) : counts[0];
    const pieces = isExact && UNSPACED.test(text) ? piecesOfQueryWord(words.join(""), []).slice(0, MAX_PIECES) : [];
    return pieces.length
      ? either(inARow, pieces.map((piece) => this.reader.counts([exactly(piece)])).reduce(both))
      : inARow;
  }

  /** With `looksInside`, also those that have all its pieces. */
  #pagesWithWord(word: string, ranges: TermRange[], isScored: boolean, looksInside: boolean): Counts {
    const counts = this.reader.counts(ranges);
    if (!isScored) return counts;
    const pieces = looksInside ? this.#affordable([...new Set(piecesOfQueryWord(word, this.reader.languages))]) : [];
    const weight = this.scores.add(counts, 1);
    const inside = pieces.length || UNSPACED.test(word)
      ? ranges.map(([term]) => term).sort((a, b) => a.length - b.length)
      : [];
    this.sought.push({ ranges, weight, inside: inside.find((term) => term.length >= Math.min(4, word.length)) });
    if (!pieces.length || this.#pieces.size + pieces.length > MAX_PIECES) return counts;
    const found = new Uint8Array(counts.length);
    for (const piece of pieces) {
      const has = this.reader.counts([exactly(piece)]);
      if (!this.#pieces.has(piece)) this.scores.add(has, PIECE_WEIGHT);
      this.#pieces.add(piece);
      for (let id = 0; id < has.length; id++) if (has[id]) found[id]++;
    }
    for (let id = 0; id < found.length; id++) {
      if (found[id] >= Math.min(3, pieces.length)) this.#near[id] = 1;
      if (found[id] === pieces.length) counts[id] ||= 1;
    }
    return counts;
  }
}

function both(a: Counts, b: Counts): Counts {
  const result = new Uint8Array(a.length);
  for (let id = 0; id < a.length; id++) if (a[id] && b[id]) result[id] = 1;
  return result;
}

function either(a: Counts, b: Counts): Counts {
  const result = new Uint8Array(a.length);
  for (let id = 0; id < a.length; id++) result[id] = a[id] | b[id];
  return result;
}
