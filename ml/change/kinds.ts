// Tells what a token is part of: a price, a date, an age, a counter and so on.
import type { Block } from "./blocks.ts";
import {
  COUNTED,
  DELIVERY,
  IN_THE_NEWS,
  LETTER,
  LIMIT,
  PEOPLE,
  PREORDER,
  RUNNING_OUT,
  STOCK,
  WATCHING,
} from "./cue_words.ts";
import { type TimePhrase, timePhrasesIn } from "./time_phrases.ts";
import { type Stretch, type Token, UNSPACED } from "./tokens.ts";

const r = String.raw;

/** Every repetition below is bounded, so that a search takes linear time. */
const NUMBER = r`\p{Nd}{1,12}(?:[.,' ]\p{Nd}{1,3}){0,4}`;
const COUNT = r`${NUMBER} ?(?:[km万천만]|тыс\.|mil|tsd\.)?\+?`;
const UNIT =
  r`(?:sec|min|h(?:ou)?r|day|week|month|year|moment|while|sek|stund|tag|woch|monat|jahr|heure|jour|semaine|mois|an|seg|hor|d[ií]a|seman|mes|año|or[ae]|giorn|settiman|uur|dag|weken|maand|jaar|[smhdwy])\p{L}{0,5}\.?`;
const AMOUNT =
  r`(?:\d{1,4} ?|(?:an?|one|two|three|four|five|six|seven|eight|nine|ten|a few|several|ein\p{L}{0,2}|un[aeo]?|uma?|een|quelques) )`;
const SPAN =
  r`(?:(?:about|over|almost|less than|more than|environ|etwa) )?(?:${AMOUNT}${UNIT},? (?:and )?){0,2}${AMOUNT}${UNIT}`;
const CURRENCY =
  r`\p{Sc}|usd|eur|gbp|chf|sek|pln|kr|zł|kč|ft|lei|tl|руб|грн|rp|euros?|dollars?|pounds?|cents?|yen|円|元|원|บาท`;
const MONTH =
  r`(?:jan|feb|fév|mar|mär|apr|avr|may|mai|jun|jul|jui|aug|aoû|sep|oct|okt|nov|dec|déc|dez)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember|vier|rier|s|n|let|tembre|obre|embre|uar|ruar|z|i)?\.?`;
const EDGE = r`[[\p{L}\d]--${UNSPACED}--\p{sc=Hangul}]`;

function phrase(source: string): RegExp {
  return new RegExp(r`(?<!${EDGE})(?:${source})(?!${EDGE})`, "giv");
}

/** Ages in words, and in several units. The locale data has the plain ones. */
const AGE = phrase(
  r`${SPAN} (?:ago|fa|geleden|atrás)|(?:il y a|vor|hace|há) ${SPAN}|just now|moments ago|gerade eben|à l.instant|(?:this|(?:in the )?last) (?:hour|week|month|year)`,
);
const OPAQUE = phrase(
  r`[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|(?=[a-f]{0,63}\d)(?=\d{0,63}[a-f])[\da-f]{7,64}|(?=\w{0,40}\d[a-z]{1,20}\d)\w{10,128}|1[5-9]\d{8}(?:\d{3})?`,
);
const CLOCK = phrase(
  r`(?:\d{4}-\d\d-\d\d[t ])?\d\d?:\d\d:\d\d(?:\.\d{1,9})?(?:z| ?[ap]m)?|\d{1,4}\.\d{2,9} ?(?:s|secs?|seconds)|${NUMBER} ?(?:ms|milliseconds|queries)`,
);
const CENTS = "(?:[.,]?[⁰¹²³⁴-⁹]{2})?";
const MONEY = phrase(r`(?:${CURRENCY}) ?${NUMBER}${CENTS}|${NUMBER}(?:[.,][\-–]|${CENTS}) ?(?:${CURRENCY}|%)`);
const DATE = phrase(
  r`\d{1,4}[\-\/.]\d\d?[\-\/.]\d{2,4}|\d\d?\.\d\d?\.|\d\d?(?:st|nd|rd|th|er|\.)? ${MONTH}(?:,? \d{4})?|${MONTH} \d\d?(?:st|nd|rd|th)?(?:,? \d{4})?|${MONTH} \d{4}|(?:mon|tues|wednes|thurs|fri|satur|sun)day|\d\d?:\d\d(?: ?[ap]m)?|(?:19|20)\d\d`,
);
const VERSION = phrase(r`(?!\d{1,3}(?:\.\d{3})+\b)v?\d{1,4}(?:\.\d{1,6}){2,4}`);
/** At most one word, or a few characters of a script without spaces. */
const ONE_WORD = r`(?:${LETTER}{1,15} |[${UNSPACED}\p{sc=Hangul}ー]{1,4} ?)?`;
const COUNTER = new RegExp(
  r`(?:${NUMBER} ?(?:\/|out of|von|sur|de|su) ?)?${COUNT} ?${ONE_WORD}${COUNTED}|${COUNTED}(?:${UNSPACED}{0,3}|[\p{sc=Hangul}]?) ?[:：#\(（]? ?${COUNT}|${COUNTED} ${
    ONE_WORD.replace(" |", ":? |")
  }${COUNT}\W{0,2}$`,
  "giv",
);
const AUDIENCE = new RegExp(r`${COUNT} ?${ONE_WORD}${PEOPLE}`, "iv");
/** An age that several more words follow is told in a story, and does not move. */
const STORY_GOES_ON = /^,?(?: \p{L}+,?){4}/u;
/** A line that holds several facts parts them by signs. */
const CLAUSE = /(?:[^·•|\t。、，!?.,;–—]|[.,](?=\S)|\.(?= [^\p{Lu}\(]))+/gu;
/** In characters: a longer clause is prose, and what it counts is a fact. */
const COUNTER_LENGTH = 90;
const COUNTER_IN_PROSE_LENGTH = 30;
const COUNTDOWN_LENGTH = 45;
/** A longer block is prose. */
const LINE_LENGTH = 200;
/** How far around a token a phrase is looked for. */
const REACH = 200;
/** A long block is read in windows of this many characters, since phrases are compared with each other. */
const WINDOW = 1000;
const MAX_WINDOWS = 50;

type Source = Pick<Block, "text" | "counters" | "isInShop">;

/** What a token can be. A `countdown` is also the day on which an order would arrive. */
export const TOKEN_KINDS = [
  ...["age", "counter", "countdown", "opaque", "clock", "money", "date", "version", "number", "word", "sign"] as const,
];
/** One of `TOKEN_KINDS`. */
export type TokenKind = typeof TOKEN_KINDS[number];
/** The kinds that change by themselves as time passes. */
export const VOLATILE_KINDS = new Set<TokenKind>(["age", "counter", "countdown", "opaque", "clock"]);

/** The kinds of some tokens of a block, which are in order. */
export function kindsOf(tokens: Token[], block: Source): TokenKind[] {
  const windows = Map.groupBy(tokens, ({ at }) => Math.floor((at - tokens[0].at) / WINDOW)).values();
  return [...windows].flatMap((near, n) => n < MAX_WINDOWS ? kindsInWindow(near, block) : near.map(plainKindOf));
}

function plainKindOf({ text }: Token): TokenKind {
  return /\p{N}/u.test(text) ? "number" : /[\p{L}○◯△×✓✔✗✘]/u.test(text) ? "word" : "sign";
}

function kindsInWindow(tokens: Token[], block: Source): TokenKind[] {
  const start = Math.max(0, tokens[0].at - REACH);
  const text = block.text.slice(start, tokens.at(-1)!.at + REACH);
  const times = timePhrasesIn(text);
  const dates = [...found(DATE, text), ...times.filter(({ kind }) => kind === "day")];
  const ages = [...found(AGE, text), ...times.filter(({ kind }) => kind === "age")];
  const counters = block.counters.map((counter) => ({ start: counter.start - start, end: counter.end - start }));
  const isOnSale = block.isInShop || times.some(({ kind }) => kind === "minutes");
  const isDelivery = isOnSale && block.text.length <= LINE_LENGTH && DELIVERY.test(text) && !PREORDER.test(text);
  // Where phrases overlap, the later one counts.
  const phrases: [TokenKind, Stretch[]][] = [
    ["date", dates],
    ["clock", found(CLOCK, text)],
    ["opaque", found(OPAQUE, text)],
    ["counter", [...countersIn(text, times), ...counters]],
    ["version", found(VERSION, text).filter((version) => !dates.some(overlaps.bind(null, version)))],
    ["countdown", countdownsIn(text, times, isDelivery && dates.length > 0, counters)],
    ["countdown", isDelivery ? dates : []],
    ["money", found(MONEY, text)],
    ["age", ages.filter(({ end }) => !isSentence(text) || !STORY_GOES_ON.test(text.slice(end, end + REACH)))],
  ];
  const kindAt = new Array<TokenKind | undefined>(text.length);
  for (const [kind, stretches] of phrases) {
    for (const { start, end } of stretches) kindAt.fill(kind, Math.max(0, start), Math.max(0, end));
  }
  return tokens.map((token) => kindAt[token.at - start] ?? plainKindOf(token));
}

/** Whether a change of a token of this kind is more than the passing of time. */
export function isLasting(kind: TokenKind): boolean {
  return kind !== "sign" && !VOLATILE_KINDS.has(kind);
}

function found(pattern: RegExp, text: string, offset: number = 0): Stretch[] {
  return Array.from(text.matchAll(pattern), ({ 0: match, index }) => (
    { start: offset + index, end: offset + index + match.length }
  ));
}

function isSentence(text: string): boolean {
  return /[.!?。]["”']?(?: |$)/.test(text) && text.split(" ", 6).length > 5;
}

function overlaps(a: Stretch, b: Stretch): boolean {
  return a.start < b.end && b.start < a.end;
}

function clausesOf(text: string, maxLength: number): (Stretch & { text: string })[] {
  return found(CLAUSE, text).filter(({ start, end }) => end - start <= maxLength)
    .map((clause) => ({ ...clause, text: text.slice(clause.start, clause.end) }))
    .filter(({ text }) => /\p{Nd}/u.test(text));
}

function countersIn(text: string, times: TimePhrase[]): Stretch[] {
  const lengths = times.filter(({ kind }) => kind === "days" || kind === "hours");
  const clauses = clausesOf(text, text.length > LINE_LENGTH ? COUNTER_IN_PROSE_LENGTH : COUNTER_LENGTH);
  return clauses.filter(({ text }) => !LIMIT.test(text)).flatMap((clause) => {
    if (AUDIENCE.test(clause.text) && WATCHING.test(clause.text) && !STOCK.test(clause.text)) return clause;
    // "Review: 30 days" counts nothing.
    return found(COUNTER, clause.text, clause.start).filter((counter) =>
      !lengths.some(overlaps.bind(null, counter)) &&
      !(isSentence(text) && IN_THE_NEWS.test(text.slice(counter.start, counter.end)))
    );
  });
}

/** A length of time is a fact, such as a time to cook, unless its markup or its wording says that it runs down. */
function countdownsIn(text: string, times: TimePhrase[], isUntilDelivery: boolean, counters: Stretch[]): Stretch[] {
  const lengths = times.filter(({ kind }) => kind !== "age" && kind !== "day");
  if (lengths.length === 0) return [];
  const isRunningOut = RUNNING_OUT.test(text);
  const hasMinutes = lengths.some(({ kind }) => kind === "minutes");
  const isShort = clausesOf(text, COUNTDOWN_LENGTH).some((clause) =>
    RUNNING_OUT.test(clause.text) && lengths.every(overlaps.bind(null, clause))
  );
  const isCountdown = isShort || counters.some((counter) => lengths.some(overlaps.bind(null, counter))) ||
    text.length <= LINE_LENGTH && (hasMinutes && DELIVERY.test(text) || isRunningOut && lengths.length > 1);
  const running = isCountdown ? lengths : lengths.filter(({ kind }) => isUntilDelivery && kind !== "days");
  // The "and" between two units comes and goes with them.
  return running.map(({ start, end }, i) => ({
    start,
    end: running[i + 1]?.start - end < 8 ? running[i + 1].start : end,
  }));
}
