// Finds ages, lengths of time and names of days. The wording comes from the runtime's locale data.
import { isNumber, type Stretch, tokensOf } from "./tokens.ts";

/** `age` is "3 days ago", `day` a weekday, "tomorrow" or "28 December", and `minutes` also stands for seconds. */
export type TimeKind = "age" | "day" | "minutes" | "hours" | "days";

/** A phrase about time in a text. */
export interface TimePhrase extends Stretch {
  kind: TimeKind;
}

/** All are tried on every page, since a widget is often in another language than the text around it. */
const LANGUAGES = `en de fr es pt it nl sv da nb fi et lv lt pl cs sk sl hr sr hu ro bg el tr ru uk ca ar fa he hi bn th
  vi id ms fil ja ko zh zh-Hant`.split(/\s+/).map((language) => `${language}-u-ca-gregory-nu-latn`);
/** Between them, these take every plural form. */
const AMOUNTS = [1, 2, 5, 11, 21];
const UNITS = { second: "minutes", minute: "minutes", hour: "hours", day: "days" } as const;
const AGE_UNITS = ["second", "minute", "hour", "day", "week", "month", "year"] as const;
/** What people write, and the locale data lacks. */
const INFORMAL: [TimeKind, string[]][] = [
  ["minutes", ["0 mins", "0 secs", "0 分鐘"]],
  ["hours", ["0 hrs"]],
];

/** A short name of a weekday, such as "So", is a word in some other language. It counts only beside a date. */
type EntryKind = TimeKind | "short-weekday";

/** The kind of each phrase, by its tokens. A mere start of one has none. */
let table: Map<string, EntryKind | undefined> | undefined;

/** The longest phrases in a text, in order. */
export function timePhrasesIn(text: string): TimePhrase[] {
  return entriesIn(text).flatMap(({ kind, start, end }, i, all) => {
    if (kind !== "short-weekday") return { kind, start, end };
    const [before, after] = [all[i - 1], all[i + 1]];
    const isBesideDate = before?.kind === "day" && start - before.end <= 2 ||
      after?.kind === "day" && after.start - end <= 3 || /^[.,]* \d\d?[.\/]\d/.test(text.slice(end, end + 8));
    return isBesideDate ? { kind: "day", start, end } : [];
  });
}

function entriesIn(text: string): (Stretch & { kind: EntryKind })[] {
  table ??= buildTable();
  const tokens = tokensOf(text).filter(({ text }) => text !== ".");
  const found = [];
  for (let first = 0; first < tokens.length; first++) {
    let longest;
    for (let last = first, key = "", start = tokens[first].at; last < tokens.length; last++) {
      if (!table.has(key += keyOf(tokens[last].text))) break;
      const kind = table.get(key);
      if (kind) [longest, first] = [{ kind, start, end: tokens[last].at + tokens[last].text.length }, last];
    }
    if (longest) found.push(longest);
  }
  return found;
}

function keyOf(token: string): string {
  return token === "." ? "" : `${isNumber(token) ? "0" : token.toLowerCase()} `;
}

function buildTable(): Map<string, EntryKind | undefined> {
  const table = new Map<string, EntryKind | undefined>();
  for (const [kind, phrases] of [...INFORMAL, ...LANGUAGES.flatMap(phrasesOf)]) {
    for (const phrase of new Set(phrases)) {
      if (!/\p{L}/u.test(phrase)) continue;
      let key = "";
      for (const { text } of tokensOf(phrase)) if (!table.has(key += keyOf(text))) table.set(key, undefined);
      if (!table.get(key) || table.get(key) === "short-weekday") table.set(key, kind);
    }
  }
  return table;
}

function phrasesOf(language: string): [EntryKind, string[]][] {
  const relative = (["long", "short", "narrow"] as const).map((style) =>
    new Intl.RelativeTimeFormat(language, { style })
  );
  const ages = relative.flatMap((format) =>
    AGE_UNITS.flatMap((unit) => AMOUNTS.map((amount) => format.format(-amount, unit)))
  );
  const lengths = Object.entries(UNITS).map(([unit, kind]): [TimeKind, string[]] => {
    const formats = (["long", "short"] as const).map((unitDisplay) =>
      new Intl.NumberFormat(language, { style: "unit", unit, unitDisplay })
    );
    const alone = formats.flatMap((format) => AMOUNTS.map((amount) => format.format(amount)));
    // After "in", a unit may take another case, as in "in 3 Tagen".
    const ahead = relative.flatMap((format) =>
      AMOUNTS.map((amount) => format.format(amount, unit as keyof typeof UNITS).replace(/^\D+(?=\d+\D)/, ""))
    );
    return [kind, [...alone, ...ahead]];
  });
  const named = new Intl.RelativeTimeFormat(language, { numeric: "auto" });
  return [
    // Some languages write a narrow age as "-5 min".
    ["age", [...ages.filter((age) => !/^[-−]/.test(age)), named.format(-1, "day"), named.format(0, "day")]],
    ...lengths,
    ["day", [
      ...[1, 2].map((days) => named.format(days, "day")).filter((day) => !/\d/.test(day)),
      ...daysOf(language, { weekday: "long" }),
    ]],
    ["day", (["long", "short"] as const).flatMap((month) => daysOf(language, { month, day: "numeric" }))],
    ["short-weekday", daysOf(language, { weekday: "short" })],
  ];
}

/** The 15th of each month of one year, which also falls on every day of the week. */
function daysOf(language: string, options: Intl.DateTimeFormatOptions): string[] {
  const format = new Intl.DateTimeFormat(language, { ...options, timeZone: "UTC" });
  return Array.from({ length: 12 }, (_, month) => format.format(Date.UTC(2001, month, 15)));
}
