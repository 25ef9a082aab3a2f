// Edits that a reader would care about.
import type { Dice } from "./dice.ts";
import type { Outline } from "./outline.ts";
import { fill, twice } from "./phrases.ts";
import { type Editor, inserted, rewritten, type Splice, spotInContent } from "./splices.ts";

const FACTS = [
  "[Price|Fee|Now only|Delivery|Per month]: {~price}",
  "[Deadline|Next meeting|Effective|Starts|Last updated|Applications close|Valid until][:|] {~date}",
  "[Open|Doors open|Departs|Closed] [{weekday} |today |][at|from|until] {~time}",
  "[Availability: |Status: |]{~stock}",
  "<button>{~stock}</button>",
  "[Phone|Tel.|Call us on] 0{nn}{n} {nn}{nn} {~nn}{~nn}",
  "[Latest release|The current version is|Requires|Download {word}] {n}.{~n}.{~n}",
  "[Seats left|Rooms|Weight|Score|Capacity|Interest rate]: {~count}",
  "{sentence} The {word} plan allows {~count} [downloads|visitors|views|requests] a month. {sentence}",
  "{~price}, [posted|updated] {~age}",
  "{name}: {~price} ({~count} views)",
  "[Contact|Speaker|Venue]: {~name}",
];
const NUMBER = /(?<![&#\w])\d+/g;
const NEIGHBOURS = /(?<![&#\w])\w+[ /-]\w+/g;
const WORD = /(?<![&#\w])[A-Za-z]{2,}/g;

/** Rewrites one match of `pattern` in the content. */
function replacing(pattern: RegExp, rewrite: (old: string, dice: Dice) => string): Editor {
  return (page, dice) => {
    const matches = page.content.flatMap(({ texts }) => texts).map(({ start, end }) =>
      Array.from(page.html.slice(start, end).matchAll(pattern), ({ 0: old, index }) => (
        { start: start + index, end: start + index + old.length }
      ))
    ).filter((found) => found.length > 0);
    return matches.length ? rewritten(page, dice.pick(dice.pick(matches)), (old) => rewrite(old, dice)) : undefined;
  };
}

/** The same markup with other words. */
function reworded(html: string, dice: Dice): string {
  return html.replace(
    />[^<]+/g,
    (text) =>
      text.replace(WORD, (old) => dice.chance(0.7) ? fill("{word}", dice) : old).replace(
        NUMBER,
        () => fill("{nn}", dice),
      ),
  );
}

function ofPassage(rewrite: (old: string, dice: Dice) => string): Editor {
  return (page, dice) => rewritten(page, dice.pick(page.content), (old) => rewrite(old, dice));
}

function fact(page: Outline, dice: Dice): Splice | undefined {
  const at = spotInContent(page, dice);
  return at === undefined ? undefined : inserted(at, twice(`<p>${dice.pick(FACTS)}</p>`, dice));
}

function subtitle({ content }: Outline, dice: Dice): Splice {
  const [before, after] = twice("<header><p>[{~headline}|{~name}|{~sentence}|Updated: {~date}]</p></header>", dice);
  return inserted(content[0].start, [dice.chance(0.5) ? "" : before, after]);
}

function release({ content }: Outline, dice: Dice): Splice {
  return inserted(content[0].end, twice("<p>[Version |Version: |Current version |v]{n}.{~n}[.{~n}|]</p>", dice));
}

/** Much or all of the content is reworded, replaced or gone. */
function overhaul(page: Outline, dice: Dice): Splice {
  const passages = page.content.toSorted((a, b) => a.start - b.start);
  const isWhole = dice.chance(0.5);
  const section = isWhole ? passages : passages.slice(dice.int(0, passages.length - 1)).slice(0, dice.int(2, 80));
  const range = { start: section[0].start, end: section.at(-1)!.end };
  const anew = (): string => fill("<h2>{name}</h2><p>{paragraph}</p><p>{paragraph}</p>".repeat(dice.int(1, 30)), dice);
  return rewritten(page, range, (old) => dice.pick([() => reworded(old, dice), anew, () => ""])());
}

function announcement(page: Outline, dice: Dice): Splice | undefined {
  const at = spotInContent(page, dice);
  const notice =
    `[<p>|<p class="alert">][Cancelled|Sold out|Postponed to {date}|Closed today|{sentence}|{paragraph}]</p>`;
  return at === undefined ? undefined : inserted(at, ["", fill(notice, dice)]);
}

/** Two passages trade places, as when two products trade prices. */
function swap(page: Outline, dice: Dice): Splice | undefined {
  const first = dice.pick(page.content);
  const html = ({ start, end }: typeof first): string => page.html.slice(start, end);
  const second = page.content.find(({ name, start }) => name === first.name && start >= first.end);
  if (!second || html(first).includes("<a")) return undefined;
  const between = page.html.slice(first.end, second.start);
  return rewritten(page, { start: first.start, end: second.end }, () => html(second) + between + html(first));
}

const renumbering = replacing(NUMBER, (old, dice) => String(Number(old.slice(0, 9)) + dice.int(1, 9)));

export const REAL_EDITS: Editor[] = [
  renumbering,
  renumbering,
  renumbering,
  replacing(WORD, (_, dice) => fill("{word}", dice)),
  replacing(WORD, (old, dice) => fill(`[not ${old}|${old} {word}|${old}. {sentence}|]`, dice)),
  replacing(NEIGHBOURS, (old) => old.split(/\b/).reverse().join("")),
  ofPassage(() => ""),
  ofPassage((old, dice) => old + reworded(old, dice)),
  ofPassage(reworded),
  fact,
  fact,
  announcement,
  subtitle,
  release,
  overhaul,
  swap,
];
