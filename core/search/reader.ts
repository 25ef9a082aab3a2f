import type { SearchIndex, Segment } from "../store/search_index.ts";
import { PostingReader } from "./postings.ts";

/** The terms from the first to the last. */
export type TermRange = [first: string, last: string];

/** The range of one term. */
export function exactly(term: string): TermRange {
  return [term, term];
}

/** For each page id: how often a word is on that page, and so 0 if it is not. */
export type Counts = Uint8Array;

/** Up to this many positions are searched faster as a list than as a set. */
const FEW_POSITIONS = 32;

/** The index as it is at one moment, by page id. */
export class IndexReader {
  /** In words; 0 for a page that is not indexed. */
  readonly lengths: Int32Array;
  readonly pageCount: number = 0;
  readonly meanLength: number;
  /** The pages' languages, the commonest first. */
  readonly languages: string[];
  /** In their `pageIds`, a page that a later segment has too is 0, which no page is. */
  readonly #segments: Map<number, Segment>;
  readonly #largest: Segment | undefined;

  constructor(private readonly index: SearchIndex) {
    index.freeze();
    const segments = index.segments();
    this.#segments = new Map(segments.map((segment) => [segment.id, segment]));
    this.#largest = segments.toSorted((a, b) => b.pageIds.length - a.pageIds.length)[0];
    let [lastId, words] = [0, 0];
    for (const { pageIds } of segments) for (let i = 0; i < pageIds.length; i++) lastId = Math.max(lastId, pageIds[i]);
    const all = this.lengths = new Int32Array(lastId + 1);
    const languages = new Map<string, number>();
    for (const { pageIds, lengths, languages: own } of segments.reverse()) {
      for (let i = 0; i < pageIds.length; i++) {
        if (all[pageIds[i]]) pageIds[i] = 0;
        else {
          words += all[pageIds[i]] = lengths[i];
          this.pageCount++;
        }
      }
      for (const [language, pages] of Object.entries(own)) {
        languages.set(language, pages + (languages.get(language) ?? 0));
      }
    }
    this.meanLength = words / (this.pageCount || 1);
    this.languages = [...languages].sort(([, a], [, b]) => b - a).map(([language]) => language);
  }

  /** The highest count of any of these terms. */
  counts(ranges: TermRange[]): Counts {
    const counts = new Uint8Array(this.lengths.length);
    for (const [first, last] of ranges) {
      for (const { segment, pages } of this.index.postings(first, last, false)) {
        const { pageIds } = this.#segments.get(segment)!;
        for (const reader = new PostingReader(pages); reader.next();) {
          const id = pageIds[reader.page];
          if (reader.count > counts[id]) counts[id] = reader.count;
        }
      }
    }
    counts[0] = 0;
    return counts;
  }

  /** 1 for the pages that have these words in a row. Each word is any of some terms. */
  phrase(words: TermRange[][]): Counts {
    const found = new Uint8Array(this.lengths.length);
    const bySegment = words.map((ranges) =>
      Map.groupBy(
        ranges.flatMap(([first, last]) => [...this.index.postings(first, last, true)]),
        ({ segment }) => segment,
      )
    );
    for (const [id, { pageIds }] of this.#segments) {
      if (!bySegment.every((postings) => postings.has(id))) continue;
      const readers = bySegment.map((postings) =>
        postings.get(id)!.map(({ pages, positions }) => new PostingReader(pages, positions))
      );
      for (let page = 0; page < pageIds.length; page++) {
        if (readers.every((word) => advance(word, page)) && areInARow(readers, page)) found[pageIds[page]] = 1;
      }
    }
    found[0] = 0;
    return found;
  }

  /** About what share of the pages has a term. This reads one segment only. */
  shareOf(term: string): number {
    return this.#largest ? this.index.pageCount(this.#largest, term) / this.#largest.pageIds.length : 0;
  }
}

/** Moves the readers on to a page, and tells whether any of their terms is there. */
function advance(readers: PostingReader[], page: number): boolean {
  let isThere = false;
  for (const reader of readers) {
    while (reader.page < page && reader.next());
    isThere ||= reader.page === page;
  }
  return isThere;
}

function areInARow(words: PostingReader[][], page: number): boolean {
  const positions = words.map((readers) => {
    const own: number[] = [];
    for (const reader of readers) if (reader.page === page) reader.readPositions(own);
    return own.length > FEW_POSITIONS ? new Set(own) : own;
  });
  starts: for (const start of positions[0]) {
    for (let n = 1; n < positions.length; n++) {
      const own = positions[n];
      if (!(Array.isArray(own) ? own.includes(start + n) : own.has(start + n))) continue starts;
    }
    return true;
  }
  return false;
}
