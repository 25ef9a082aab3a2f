// Decides whether a word is a compound of a given part, from what stands before and after that part.
import { UNSPACED } from "../../core/text/words.ts";
import { isEnglishWord } from "./idf.ts";

/** Languages that write compounds as one word. */
const COMPOUNDING = new Set(["de", "nl", "af", "sv", "da", "no", "is", "fi", "et", "hu"]);

/** A word cut around a part. `after` is empty if only an ending follows. */
interface Cut {
  before: string;
  part: string;
  after: string;
}

function isKatakanaCompound({ before, after }: Cut): boolean {
  // Fewer than three katakana are seldom a word, and none starts with a small one: パラグラフ, グラフィック.
  return !/(?<![ァ-ー])[ァ-ー]{1,2}$/.test(before) &&
    !/^(?:[ァィゥェォッャュョン]|ー?[ァ-ヺ][ァ-ー]?(?![ァ-ー]))/.test(after);
}

function isCompoundAt(cut: Cut, language: string): boolean {
  const { before, part, after } = cut;
  if (/^[ァ-ー]+$/.test(part)) return part.length > 1 && isKatakanaCompound(cut);
  // One ideograph counts as the head of a word, which comes last: 野鳥 is a 鳥, but 表示 is no 表.
  if (/^\p{sc=Han}/u.test(part)) return part.length > 1 || !after;
  if (/^[가-힣]/.test(part)) {
    return part.length > 1 || (!before && /^들?(?:[은는이가을를의에와과도로]|에서|으로)?$/.test(after));
  }
  if (UNSPACED.test(part)) return part.length > 2;
  // Hebrew joins its article and prepositions to the word.
  if (language === "he") return part.length > 2 && /^[והבכלמש]{0,3}$/.test(before) && /^(?:ים|ות)?$/.test(after);
  if (part.length < 4) return false;
  const rests = [before, after].filter(Boolean);
  // The shorter the part, the likelier it is there by chance, so the more is asked of the rest.
  if (COMPOUNDING.has(language)) return rests.every(({ length }) => length >= (part.length > 4 ? 3 : 4));
  return rests.every((rest) => part.length > 5 ? rest.length > 1 : rest.length > 2 && isEnglishWord(rest));
}

/** Whether `part` is one of the words that `word` is made of. All are folded, and `stem` is the word's stem. */
export function isCompoundOf(word: string, stem: string, part: string, language: string): boolean {
  const start = word.indexOf(part);
  if (start < 0 || (language === "en" && isEnglishWord(word))) return false;
  const end = start + part.length;
  return isCompoundAt(
    { before: word.slice(0, start), part, after: end < stem.length ? word.slice(end) : "" },
    language,
  );
}

/** The parts of a name such as `parseHTMLTable` or `utf8`, or none if it has only one. */
export function camelCaseParts(word: string): string[] {
  if (/^.[a-z]*$/.test(word)) return [];
  const parts = word.split(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})|(?<=\p{L}{3})(?=\d)/u);
  return parts.length > 1 ? parts : [];
}
