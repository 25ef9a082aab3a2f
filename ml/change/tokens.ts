const r = String.raw;

const UNSPACED = r`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]`;
/** Scripts without spaces are read a character at a time. */
const TOKEN = new RegExp(r`\d+(?:[.,]\d+)*|[[\p{L}\p{M}]--${UNSPACED}]+|\S`, "gv");

/** Every repetition below is bounded, so that a search takes linear time. */
const NUMBER = r`\d{1,12}(?:[.,' ]\d{1,3}){0,4}`;
const COUNT = r`${NUMBER} ?[km]?\+?`;
const UNIT =
  r`(?:sec|min|h(?:ou)?r|day|week|month|year|moment|while|sek|stund|tag|woch|monat|jahr|heure|jour|semaine|mois|an|seg|hor|d[ií]a|seman|mes|año|or[ae]|giorn|settiman|uur|dag|weken|maand|jaar|[smhdwy])\p{L}{0,5}\.?`;
const AMOUNT =
  r`(?:\d{1,4} ?|(?:an?|one|two|three|four|five|six|seven|eight|nine|ten|a few|several|ein\p{L}{0,2}|un[aeo]?|uma?|een|quelques) )`;
const SPAN =
  r`(?:(?:about|over|almost|less than|more than|environ|etwa) )?(?:${AMOUNT}${UNIT},? (?:and )?){0,2}${AMOUNT}${UNIT}`;
const COUNTED_NOUN =
  r`(?:page ?)?views?|viewed|visit(?:or)?s?|hits?|reads?|readers?|likes?|shares?|comments?|replies|reply|upvotes?|followers?|subscribers?|downloads?|forks?|ratings?|reviews?|watching|watchers|online|plays|claps|reactions?|aufrufe|besucher|kommentare|vues|visites|visiteurs|commentaires|visitas|vistas|comentarios|visualizzazioni|просмотр\p{L}{0,2}`;
const CURRENCY = r`\p{Sc}|usd|eur|gbp|chf|kr|zł|euros?|dollars?|pounds?|cents?|yen|円|元`;
const MONTH =
  r`(?:jan|feb|fév|mar|mär|apr|avr|may|mai|jun|jul|jui|aug|aoû|sep|oct|okt|nov|dec|déc|dez)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember|vier|rier|s|n|let|tembre|obre|embre|uar|ruar|z|i)?\.?`;

/** Phrases that give their tokens a kind. The first that covers a token counts. */
const PHRASES = {
  age:
    r`${SPAN} (?:ago|fa|geleden|atrás)|(?:il y a|vor|hace|há) ${SPAN}|just now|moments ago|yesterday|today|(?:this|(?:in the )?last) (?:hour|week|month|year)|gestern|heute|hier|aujourd.hui|ayer|hoy|\d{1,4} ?(?:秒|分钟?|小时|時間|天|日|周|週間|个月|か月|年)前|\d{1,4} \p{L}{3,8} назад`,
  counter:
    r`${COUNT} (?:(?:people|users?|members?|guests?|others|shoppers|customers) (?:are |have )?(?:currently )?(?:viewing|looking|reading|browsing|${COUNTED_NOUN})|${COUNTED_NOUN})(?! (?:an?|per|each|every) )|(?:viewed|read|visited|downloaded) ${COUNT} times|(?:${COUNTED_NOUN}|online now|view count|visitor (?:number|no\.))(?: today| so far)? ?[:#\(]? ?${COUNT}`,
  opaque:
    r`[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|(?=[a-f]{0,63}\d)(?=\d{0,63}[a-f])[\da-f]{7,64}|(?=\w{0,40}\d[a-z]{1,20}\d)\w{10,128}|1[5-9]\d{8}(?:\d{3})?`,
  clock:
    r`(?:\d{4}-\d\d-\d\d[t ])?\d\d?:\d\d:\d\d(?:\.\d{1,9})?(?:z| ?[ap]m)?|\d{1,4}\.\d{2,9} ?(?:s|secs?|seconds)|${NUMBER} ?(?:ms|milliseconds|queries)`,
  money: r`(?:${CURRENCY}) ?${NUMBER}|${NUMBER} ?(?:${CURRENCY}|%)`,
  date:
    r`\d{1,4}[\-\/.]\d\d?[\-\/.]\d{2,4}|\d\d?(?:st|nd|rd|th|er|\.)? ${MONTH}(?:,? \d{4})?|${MONTH} \d\d?(?:st|nd|rd|th)?(?:,? \d{4})?|${MONTH} \d{4}|(?:mon|tues|wednes|thurs|fri|satur|sun)day|\d\d?:\d\d(?: ?[ap]m)?|(?:19|20)\d\d`,
  version: r`v?\d{1,4}(?:\.\d{1,6}){2,4}`,
};

const EDGE = r`[[\p{L}\d]--${UNSPACED}]`;
const SEARCHES = Object.values(PHRASES).map((phrase) => new RegExp(`(?<!${EDGE})(?:${phrase})(?!${EDGE})`, "giv"));

/** What a token can be: part of one of the phrases, or else a number, a word or a sign. */
export const TOKEN_KINDS = [...Object.keys(PHRASES) as (keyof typeof PHRASES)[], "number", "word", "sign"] as const;
/** One of `TOKEN_KINDS`. */
export type TokenKind = typeof TOKEN_KINDS[number];
/** The kinds that change by themselves as time passes. */
export const VOLATILE_KINDS = new Set<TokenKind>(["age", "counter", "opaque", "clock"]);

/** A word, a number or a sign, and where it starts in its block. */
export interface Token {
  text: string;
  at: number;
}

/** How far around a token a phrase is looked for. */
const REACH = 80;

/** Splits a block's text into tokens. */
export function tokensOf(text: string): Token[] {
  return Array.from(text.matchAll(TOKEN), ({ 0: text, index: at }) => ({ text, at }));
}

/** The kinds of some tokens of `text`, which are in order. */
export function kindsOf(tokens: Token[], text: string): TokenKind[] {
  if (tokens.length === 0) return [];
  const start = Math.max(0, tokens[0].at - REACH);
  const stretch = text.slice(start, tokens.at(-1)!.at + REACH);
  const phraseAt = new Int8Array(stretch.length).fill(-1);
  for (let kind = SEARCHES.length - 1; kind >= 0; kind--) {
    for (const { 0: phrase, index } of stretch.matchAll(SEARCHES[kind])) {
      phraseAt.fill(kind, index, index + phrase.length);
    }
  }
  return tokens.map(({ text, at }) =>
    TOKEN_KINDS[phraseAt[at - start]] ?? (/\d/.test(text) ? "number" : /\p{L}/u.test(text) ? "word" : "sign")
  );
}
