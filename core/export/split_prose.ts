// Cuts running text at the widest gaps that make it fit.
import { pack } from "./pack.ts";

/** An escape, a code span, a link or image, or emphasis. The bounds keep a search linear. */
const SPAN = [
  String.raw`\\[^\s.]`,
  "`[^`\n]{1,300}`",
  String.raw`!?\[[^[\]\n]{0,300}\]\(\S{1,2000}?\)`,
  String.raw`\*\*[^*\n]{1,300}\*\*|\*[^*\s][^*\n]{0,300}\*|~~[^~\n]{1,300}~~`,
].join("|");
/** Scripts without spaces have full stops of their own. A lower-case word follows an abbreviation. */
const SENTENCE_END = String.raw`[。！？][」』）”]{0,3} ?|\p{Sentence_Terminal}["'”’»)\]]{0,3} (?!\p{Ll})`;
const WORD_END = String.raw`\s+|[，、；：\u200b]`;

/** From the best place to cut to the worst. A match counts if it is the group, so no cut falls within a span. */
const GAPS = [
  String.raw`(\n)`,
  `${SPAN}|(${SENTENCE_END})`,
  `${SPAN}|(${WORD_END})`,
  `(${SENTENCE_END})`,
  `(${WORD_END})`,
].map((source) => new RegExp(source, "gu"));

/** Matches within what a reader sees as one character, and after a backslash. */
const WITHIN_CHARACTER = /(?<=[\\\u200d])|(?=[\p{M}\p{Emoji_Modifier}\u200d])/uy;
const LONGEST_CHARACTER = 16;

/** Pieces of at most `room` characters that give the text again when joined: lines, else sentences, else words. */
export function splitProse(text: string, room: number, gaps: RegExp[] = GAPS): string[] {
  if (text.length <= room) return [text];
  if (!gaps.length) return splitWord(text, room);
  const [gap, ...narrower] = gaps;
  const ends = text.matchAll(gap).filter((match) => match[1]).map((match) => match.index + match[0].length).toArray();
  const parts = [0, ...ends].map((start, i) => text.slice(start, ends[i])).filter(Boolean);
  return pack(parts.map((part) => splitProse(part, room, narrower)), "", room);
}

function splitWord(word: string, room: number): string[] {
  const splitsPair = (at: number): boolean => word.codePointAt(at - 1)! > 0xffff;
  const splitsCharacter = (at: number): boolean => {
    WITHIN_CHARACTER.lastIndex = at;
    return splitsPair(at) || WITHIN_CHARACTER.test(word);
  };
  const pieces: string[] = [];
  let start = 0;
  while (word.length - start > room) {
    const limit = start + room;
    let end = limit;
    while (end > start && end > limit - LONGEST_CHARACTER && splitsCharacter(end)) end--;
    if (end === start || splitsCharacter(end)) end = limit - Number(splitsPair(limit));
    pieces.push(word.slice(start, end));
    start = end;
  }
  return [...pieces, word.slice(start)];
}
