// Cuts text of any script into words, and folds their spelling. Stored terms depend on how English is cut and folded.

const enum CharClass {
  Unknown,
  Separator,
  Letter,
  Unspaced,
}

/** A character of a script that puts no spaces between words, such as Chinese or Thai. */
export const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ーｰﾞﾟ\u3099\u309a\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
/** Arabic's vowel signs and stretching stroke, and Hebrew's points, which most writers leave out. */
const VOWEL_MARKS = /[\u0591-\u05c7\u0640\u064b-\u0652\u0670]/g;
/** Accents, Arabic's hamza, and the long vowel that may end a katakana word: エディター is エディタ. */
const OPTIONAL_MARKS = /[\u0300-\u036f\u0653-\u065f]|(?<=...)ー$/g;
/** The segmenter is given at most this many characters at once, so that a caller that stops early pays little. */
const MAX_RUN_LENGTH = 500;

const charClasses = new Uint8Array(0x10000);
let segmenter: Intl.Segmenter | undefined;

function classify(code: number): CharClass {
  const character = String.fromCharCode(code);
  if (!/[\p{L}\p{M}\p{N}]/u.test(character)) return charClasses[code] = CharClass.Separator;
  return charClasses[code] = UNSPACED.test(character) ? CharClass.Unspaced : CharClass.Letter;
}

function classOf(code: number): CharClass {
  return charClasses[code] || classify(code);
}

function hashStep(hash: number, code: number): number {
  return Math.imul(hash ^ code, 0x01000193);
}

/** Where the words end, last first, in the run of unspaced characters that begins at `start`. */
function wordEndsInRun(text: string, start: number): number[] {
  const limit = Math.min(text.length, start + MAX_RUN_LENGTH);
  let end = start;
  while (end < limit && classOf(text.charCodeAt(end)) === CharClass.Unspaced) end++;
  segmenter ??= new Intl.Segmenter("en", { granularity: "word" });
  const segments = segmenter.segment(text.slice(start, end));
  return Array.from(segments, ({ index, segment }) => start + index + segment.length).reverse();
}

/** Steps through the words of a text. In scripts with spaces it allocates nothing. */
export class WordScanner {
  /** The bounds of the current word. */
  start = 0;
  end = 0;
  /** A hash of the current word, by which a caller can cache what it makes of it. */
  hash = 0;
  readonly #text: string;
  readonly #seed: number;
  /** Where the remaining words of an unspaced run end, last first. */
  #ends: number[] = [];

  constructor(text: string, seed: number = 0) {
    this.#text = text;
    this.#seed = seed;
  }

  /** Moves to the next word, and tells whether there is one. */
  next(): boolean {
    const text = this.#text;
    let start = this.end;
    let charClass = CharClass.Separator;
    while (start < text.length && (charClass = classOf(text.charCodeAt(start))) === CharClass.Separator) start++;
    if (start >= text.length) return false;
    let hash = hashStep(this.#seed, text.charCodeAt(start));
    let end = start + 1;
    if (charClass === CharClass.Unspaced) {
      if (!this.#ends.length) this.#ends = wordEndsInRun(text, start);
      for (const last = this.#ends.pop()!; end < last; end++) hash = hashStep(hash, text.charCodeAt(end));
    } else {
      for (; end < text.length; end++) {
        const code = text.charCodeAt(end);
        // A plus or sharp sign after one letter belongs to a name such as C++ or F#.
        if (classOf(code) !== CharClass.Letter && !(end === start + 1 && (code === 43 || code === 35))) break;
        hash = hashStep(hash, code);
      }
    }
    this.start = start;
    this.end = end;
    this.hash = hash;
    return true;
  }
}

/** The words of a text, as they are written. */
export function wordsOf(text: string): string[] {
  const words: string[] = [];
  for (const scanner = new WordScanner(text); scanner.next();) words.push(text.slice(scanner.start, scanner.end));
  return words;
}

/** A word in lower case and normal width. It keeps its accents, which stemmers and stop word lists need. */
export function normalizeWord(word: string, language: string = ""): string {
  if (language === "tr") return word.normalize("NFKC").toLocaleLowerCase("tr");
  return (/^\w*$/.test(word) ? word : word.normalize("NFKC").replace(VOWEL_MARKS, "")).toLowerCase();
}

/** A word without its case, width, accents and other optional marks. */
export function foldWord(word: string): string {
  if (/^\w*$/.test(word)) return word.toLowerCase();
  return normalizeWord(word).normalize("NFD").replace(OPTIONAL_MARKS, "").normalize("NFC");
}
