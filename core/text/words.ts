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
/** The segmenter is given at most this many characters at once, since its time grows faster than their number. */
const MAX_RUN_LENGTH = 500;

const charClasses = new Uint8Array(0x10000);
let segmenter: Intl.Segmenter | undefined;

function classify(code: number): CharClass {
  const character = String.fromCharCode(code);
  if (!/[\p{L}\p{M}\p{N}]/u.test(character)) return charClasses[code] = CharClass.Separator;
  return charClasses[code] = UNSPACED.test(character) ? CharClass.Unspaced : CharClass.Letter;
}

function classAt(text: string, index: number): CharClass {
  if (index >= text.length) return CharClass.Separator;
  const code = text.charCodeAt(index);
  return charClasses[code] || classify(code);
}

/** Calls `visit` with the bounds of each word in order, until it returns false. Spaced text allocates nothing. */
export function scanWords(text: string, visit: (start: number, end: number) => boolean): void {
  for (let end = 0; end < text.length;) {
    const start = end;
    const charClass = classAt(text, end++);
    if (charClass === CharClass.Letter) {
      // A plus or sharp sign after one letter belongs to a name such as C++ or F#.
      if (text[end] === "+" || text[end] === "#") end++;
      while (classAt(text, end) === CharClass.Letter) end++;
      if (!visit(start, end)) return;
    } else if (charClass === CharClass.Unspaced) {
      while (end - start < MAX_RUN_LENGTH && classAt(text, end) === CharClass.Unspaced) end++;
      segmenter ??= new Intl.Segmenter("en", { granularity: "word" });
      for (const { index, segment } of segmenter.segment(text.slice(start, end))) {
        if (!visit(start + index, start + index + segment.length)) return;
      }
    }
  }
}

/** The words of a text, as they are written. */
export function wordsOf(text: string): string[] {
  const words: string[] = [];
  scanWords(text, (start, end) => words.push(text.slice(start, end)) > 0);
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
