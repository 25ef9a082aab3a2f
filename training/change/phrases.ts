// Made-up text. In a template, `{name}` is filled in from the table below and `[a|b]` is one of its choices.
import type { Dice } from "./dice.ts";

const WORDS = `amber anchor basket border canvas cedar circuit council current delivery district engine evening fabric
  festival garden harvest island journey kitchen lantern ledger machine meadow member method morning notice office
  orchard parcel pattern permit pocket quarter record river season service shelter signal station summer table
  timber travel valley village window winter workshop opens keeps brings covers needs offers follows the the of and
  with for from every new small open early local plain`.split(/\s+/);

const digits = (dice: Dice, alphabet: string, length: number): string =>
  dice.several(length, length, () => dice.pick([...alphabet])).join("");
const words = (dice: Dice, least: number, most: number): string =>
  dice.several(least, most, () => dice.pick(WORDS)).join(" ").replace(/^./, (first) => first.toUpperCase());
const template = (text: string) => (dice: Dice): string => fill(text, dice);

const FILLERS: Record<string, (dice: Dice) => string | number> = {
  word: (dice) => dice.pick(WORDS),
  name: (dice) => words(dice, 1, 3),
  headline: (dice) => words(dice, 3, 9),
  sentence: (dice) => `${words(dice, 5, 18)}.`,
  paragraph: (dice) => dice.several(1, 5, () => fill("{sentence}", dice)).join(" "),
  n: (dice) => dice.int(2, 12),
  nn: (dice) => dice.int(10, 28),
  count: (dice) =>
    dice.int(2, 10 ** dice.int(1, 5)).toLocaleString(dice.pick(["en", "de"]), { useGrouping: dice.chance(0.5) }),
  year: (dice) => dice.int(2015, 2030),
  hex: (dice) => digits(dice, "0123456789abcdef", dice.pick([8, 12, 16, 32, 40])),
  code: (dice) => digits(dice, "0123456789012345ABCDEFGHJKLMNPQRSTUVWXYZabcdefghkmnpqrstuvwxyz", dice.int(16, 32)),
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

/** Settles the choices of a template, and leaves its blanks. */
export function choose(text: string, dice: Dice): string {
  while (INNERMOST_CHOICE.test(text)) {
    text = text.replace(INNERMOST_CHOICE, (_, choices) => dice.pick(choices.split("|")));
  }
  return text;
}

export function fill(text: string, dice: Dice): string {
  return choose(text, dice).replace(/\{(\w+)\}/g, (_, name) => String(FILLERS[name](dice)));
}

/** Two versions of a template, with the same choices. Blanks written `{name}` are alike, and those written `{~name}` vary. */
export function twice(text: string, dice: Dice): [before: string, after: string] {
  const settled = fill(text, dice).replaceAll("{~", "{");
  return [fill(settled, dice), fill(settled, dice)];
}
