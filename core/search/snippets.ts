// Finds a query's words in a text, and the stretch of it that shows them best.
import { UNSPACED, WordScanner } from "../text/words.ts";
import type { Sought } from "./rank.ts";
import { fold, termsOfWord } from "./terms.ts";

/** A short stretch of a text. */
export interface Snippet {
  snippet: string;
  /** Where the matches are in the snippet, as [start, end]. */
  highlights: [number, number][];
  /** Higher for more and rarer words, and 0 for none. */
  worth: number;
}

interface Match {
  start: number;
  end: number;
  word: Sought;
}

/** In characters, as are all below. A script without spaces says as much in fewer. */
const LENGTH = 180;
const UNSPACED_LENGTH = 90;
/** How far a cut moves to fall between words. */
const LONGEST_WORD = 30;
/** A long text is read on past this only until it has a match. */
const PART = 50_000;

/** The best snippet of a text in some language. If nothing matches, its start. */
export function snippetOf(text: string, language: string, sought: Sought[]): Snippet {
  const matches = matchesIn(text, language, sought);
  const length = UNSPACED.test(text.slice(0, LENGTH)) ? UNSPACED_LENGTH : LENGTH;
  let best = { worth: 0, start: 0, end: 0 };
  for (let first = 0, last = 0; first < matches.length; first++) {
    while (last <= first || matches[last]?.end - matches[first].start <= length) last++;
    const worth = worthOf(matches.slice(first, last));
    if (worth > best.worth) best = { worth, start: matches[first].start, end: matches[last - 1].end };
  }
  const from = Math.max(0, Math.min(best.start - (length - (best.end - best.start)) / 3 | 0, text.length - length));
  const start = from && Math.min(cutAfter(text, from), best.start);
  const end = cutAfter(text, start + length);

  const highlights: Snippet["highlights"] = [];
  let [snippet, at] = [start > 0 ? "…" : "", start];
  const append = (upTo: number): number => (snippet += text.slice(at, at = upTo).replace(/\s+/g, " ")).length;
  for (const match of matches.filter((match) => match.start >= start && match.start < end)) {
    const span: [number, number] = [append(match.start), append(Math.min(match.end, end))];
    if (highlights.at(-1)?.[1] === span[0]) highlights.at(-1)![1] = span[1];
    else highlights.push(span);
  }
  append(end);
  return { snippet: snippet.trimEnd() + (end < text.length ? "…" : ""), highlights, worth: best.worth };
}

/** Each different word counts once, and a little more where it follows another, as in a phrase. */
function worthOf(matches: Match[]): number {
  const weights = new Map<Sought, number>();
  for (const [i, { word, start }] of matches.entries()) {
    const follows = matches[i - 1] && matches[i - 1].word !== word && start - matches[i - 1].end <= 2;
    weights.set(word, Math.max(weights.get(word) ?? 0, word.weight * (follows ? 1.5 : 1)));
  }
  return weights.values().reduce((sum, weight) => sum + weight, 0);
}

function matchesIn(text: string, language: string, sought: Sought[]): Match[] {
  const known = new Map<string, Sought | undefined>();
  const find = (written: string): Sought | undefined => {
    const terms = [fold(written), ...termsOfWord(written, language)];
    return sought.find(({ ranges }) =>
      ranges.some(([first, last]) => terms.some((term) => term >= first && term <= last))
    ) ??
      sought.find(({ inside }) => inside && terms[0].includes(inside));
  };
  const matches: Match[] = [];
  for (
    const scanner = new WordScanner(text);
    scanner.next() && !(scanner.start > PART && matches[0]?.start < scanner.start - LENGTH);
  ) {
    const { start } = scanner;
    // The scanner ends "C++" after its first plus.
    const end = scanner.end + Number(text[scanner.end - 1] === "+" && text[scanner.end] === "+");
    const written = text.slice(start, scanner.end);
    if (!known.has(written)) known.set(written, find(written));
    const word = known.get(written);
    if (word) matches.push({ start, end, word });
  }
  return matches;
}

/** The next place between two words, or where there is none, between two characters. */
function cutAfter(text: string, at: number): number {
  if (at >= text.length) return text.length;
  const ahead = text.slice(at, at + LONGEST_WORD);
  const cuts = [/(?<=\s)\S|$(?<!^.{30})/s, /[^\p{L}\p{N}\p{M}\p{Surrogate}]/u, /[^\uDC00-\uDFFF]/].map((place) =>
    ahead.search(place)
  );
  return at + (cuts.find((cut) => cut >= 0) ?? ahead.length);
}
