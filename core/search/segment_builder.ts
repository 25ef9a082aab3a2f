import type { LoggedText, NewSegment } from "../store/search_index.ts";
import { languageOf } from "../text/language.ts";
import { WordScanner } from "../text/words.ts";
import { PostingWriter } from "./postings.ts";
import { identifiersIn, piecesOfRun, piecesOfWord, RUN, termsOfWord } from "./terms.ts";

/** What is done for each occurrence of a word. */
interface Word {
  text: string;
  terms: PostingWriter[];
  pieces: PostingWriter[];
}

/** How many times a word of the title counts. */
const TITLE_WEIGHT = 3;

/** Turns some pages into one segment of the index. */
export class SegmentBuilder {
  /** The occurrences of terms so far, which is what takes memory. */
  size = 0;
  readonly #postings = new Map<string, PostingWriter>();
  /** By language, and then by the word's hash, which saves making a string for each occurrence. */
  readonly #words = new Map<string, Map<number, Word>>();
  readonly #pageIds: number[] = [];
  readonly #lengths: number[] = [];
  readonly #languages: Record<string, number> = {};
  #last: LoggedText | undefined;

  get pageCount(): number {
    return this.#pageIds.length;
  }

  add(logged: LoggedText): void {
    const { pageId, title, text, lang } = this.#last = logged;
    const language = languageOf(lang, text || title);
    this.#languages[language] = (this.#languages[language] ?? 0) + 1;
    // The gap keeps a phrase from running on from the title into the text.
    const gap = this.#addText(title, language, TITLE_WEIGHT, 0) + 1;
    this.#lengths.push(this.#addText(text, language, 1, gap));
    this.#pageIds.push(pageId);
  }

  finish(): NewSegment {
    const { serial, stamp } = this.#last!;
    return {
      ...{ id: serial, stamp, size: this.size, languages: this.#languages },
      ...{ pageIds: new Int32Array(this.#pageIds), lengths: new Int32Array(this.#lengths), postings: this.#postings },
    };
  }

  /** Returns the position of the last word. */
  #addText(text: string, language: string, weight: number, position: number): number {
    const page = this.#pageIds.length;
    if (!this.#words.has(language)) this.#words.set(language, new Map());
    const words = this.#words.get(language)!;
    for (const scanner = new WordScanner(text); scanner.next();) {
      const { start, end } = scanner;
      const hash = scanner.hash >> 1;
      let word = words.get(hash);
      if (word?.text.length !== end - start || !isAt(text, start, word.text)) {
        words.set(hash, word = this.#wordOf(text.slice(start, end), language));
      }
      position++;
      for (const term of word.terms) term.add(page, weight, position);
      for (const piece of word.pieces) piece.add(page, weight, 0);
      this.size += 1 + word.pieces.length;
    }
    const others = [identifiersIn(text), ...Array.from(text.matchAll(RUN), ([run]) => piecesOfRun(run))].flat();
    for (const term of others) this.#writerOf(term).add(page, weight, 0);
    this.size += others.length;
    return position;
  }

  #wordOf(text: string, language: string): Word {
    const [terms, pieces] = [termsOfWord, piecesOfWord].map((of) =>
      of(text, language).map((term) => this.#writerOf(term))
    );
    // A new word takes far more memory than one more occurrence.
    this.size += 50;
    return { text, terms, pieces };
  }

  #writerOf(term: string): PostingWriter {
    let writer = this.#postings.get(term);
    if (!writer) this.#postings.set(term, writer = new PostingWriter());
    return writer;
  }
}

/** Faster than `startsWith`. */
function isAt(text: string, start: number, word: string): boolean {
  for (let i = 0; i < word.length; i++) if (text.charCodeAt(start + i) !== word.charCodeAt(i)) return false;
  return true;
}
