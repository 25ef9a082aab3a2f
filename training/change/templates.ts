// Synthetic text. In a template, `{name}` is filled in from the table below and `[a|b]` is one of its choices.
import type { Random } from "./random.ts";

const WORDS = `amber anchor basket border canvas cedar circuit council current delivery district engine evening fabric
  festival garden harvest island journey kitchen lantern ledger machine meadow member method morning notice office
  orchard parcel pattern permit pocket quarter record river season service shelter signal station summer table
  timber travel valley village window winter workshop opens keeps brings covers needs offers follows the the of and
  with for from every new small open early local plain`.split(/\s+/);

const digits = (random: Random, alphabet: string, length: number): string =>
  random.several(length, length, () => random.pick([...alphabet])).join("");
const words = (random: Random, min: number, max: number): string =>
  random.several(min, max, () => random.pick(WORDS)).join(" ").replace(/^./, (first) => first.toUpperCase());
const template = (text: string) => (random: Random): string => fill(text, random);

const FILLERS: Record<string, (random: Random) => string | number> = {
  word: (random) => random.pick(WORDS),
  name: (random) => words(random, 1, 3),
  headline: (random) => words(random, 3, 9),
  sentence: (random) => `${words(random, 5, 18)}.`,
  paragraph: (random) => random.several(1, 5, () => fill("{sentence}", random)).join(" "),
  n: (random) => random.int(2, 12),
  nn: (random) => random.int(10, 28),
  count: (random) =>
    random.int(2, 10 ** random.int(1, 5)).toLocaleString(random.pick(["en", "de"]), {
      useGrouping: random.chance(0.5),
    }),
  year: (random) => random.int(2015, 2030),
  hex: (random) => digits(random, "0123456789abcdef", random.pick([8, 12, 16, 32, 40])),
  code: (random) =>
    digits(random, "0123456789012345ABCDEFGHJKLMNPQRSTUVWXYZabcdefghkmnpqrstuvwxyz", random.int(16, 32)),
  token: template("[{hex}|{code}|17{nn}{nn}{nn}{nn}]"),
  month: template("[January|February|March|April|May|June|July|August|September|October|November|December|Jan|Oct]"),
  weekday: template("[Monday|Tuesday|Wednesday|Thursday|Friday|Saturday|Sunday]"),
  date: template("[{nn} {month} {year}|{month} {n}, {year}|{year}-11-{nn}|{nn}/{n}/{year}|{weekday} {nn} {month}]"),
  time: template("[{n}:[00|15|30] [am|pm]|1[0|4|8]:[00|30|45]|{n}pm]"),
  clock: template("[1{n}|{year}-10-{nn}T{nn}|{date} {nn}]:{nn}:{nn}"),
  price: template("[${count}|€{nn}.{nn}|£{n}.99|{count} euros|{nn},{nn} €|USD {count}|{nn}.{nn}|{count} kr]"),
  span: template(
    "[{n} [seconds|minutes|mins|hours|days|weeks|months]|{n}[m|h|d]|[about |over |][an hour|a day|a week]]",
  ),
  age: template(
    "[{span} ago|{span} ago|{span} ago|{span} ago|[yesterday|today|just now|last week]|vor {n} Tagen|il y a {n} heures]",
  ),
  sign: template("[;|·|-|»|×|*]"),
  stock: template("[In stock|Sold out|Out of stock|Only {n} left|Pre-order|Back soon|Available|Unavailable]"),
  link: template(`<a href="/{word}/{count}">{name}</a>`),
  story: template(`<a href="/{word}/{count}">{headline}</a>`),
};

const INNERMOST_CHOICE = /\[([^[\]]*)\]/;

/** Makes the choices of a template, and leaves its blanks. */
export function choose(text: string, random: Random): string {
  while (INNERMOST_CHOICE.test(text)) {
    text = text.replace(INNERMOST_CHOICE, (_, choices) => random.pick(choices.split("|")));
  }
  return text;
}

/** Makes the choices of a template, and fills in its blanks. */
export function fill(text: string, random: Random): string {
  return choose(text, random).replace(/\{(\w+)\}/g, (_, name) => String(FILLERS[name](random)));
}

/** Two versions of a template, with the same choices. Blanks written `{name}` are alike, and `{~name}` vary. */
export function fillTwice(text: string, random: Random): [before: string, after: string] {
  const settled = fill(text, random).replaceAll("{~", "{");
  return [fill(settled, random), fill(settled, random)];
}
