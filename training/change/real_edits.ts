// Edits that a reader would care about.
import type { Outline } from "./outline.ts";
import { type EditGenerator, inserted, offsetInContent, type Patch, rewritten } from "./patches.ts";
import type { Random } from "./random.ts";
import { fill, fillTwice } from "./templates.ts";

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
function replacing(pattern: RegExp, rewrite: (old: string, random: Random) => string): EditGenerator {
  return (page, random) => {
    const matches = page.content.flatMap(({ texts }) => texts).map(({ start, end }) =>
      Array.from(page.html.slice(start, end).matchAll(pattern), ({ 0: old, index }) => (
        { start: start + index, end: start + index + old.length }
      ))
    ).filter((found) => found.length > 0);
    return matches.length
      ? rewritten(page, random.pick(random.pick(matches)), (old) => rewrite(old, random))
      : undefined;
  };
}

/** The same markup with other words. */
function reworded(html: string, random: Random): string {
  return html.replace(
    />[^<]+/g,
    (text) =>
      text.replace(WORD, (old) => random.chance(0.7) ? fill("{word}", random) : old).replace(
        NUMBER,
        () => fill("{nn}", random),
      ),
  );
}

function ofPassage(rewrite: (old: string, random: Random) => string): EditGenerator {
  return (page, random) => rewritten(page, random.pick(page.content), (old) => rewrite(old, random));
}

function fact(page: Outline, random: Random): Patch | undefined {
  const at = offsetInContent(page, random);
  return at === undefined ? undefined : inserted(at, fillTwice(`<p>${random.pick(FACTS)}</p>`, random));
}

function subtitle({ content }: Outline, random: Random): Patch {
  const [before, after] = fillTwice(
    "<header><p>[{~headline}|{~name}|{~sentence}|Updated: {~date}]</p></header>",
    random,
  );
  return inserted(content[0].start, [random.chance(0.5) ? "" : before, after]);
}

function release({ content }: Outline, random: Random): Patch {
  return inserted(content[0].end, fillTwice("<p>[Version |Version: |Current version |v]{n}.{~n}[.{~n}|]</p>", random));
}

/** Much or all of the content is reworded, replaced or gone. */
function overhaul(page: Outline, random: Random): Patch {
  const passages = page.content.toSorted((a, b) => a.start - b.start);
  const isWhole = random.chance(0.5);
  const section = isWhole ? passages : passages.slice(random.int(0, passages.length - 1)).slice(0, random.int(2, 80));
  const range = { start: section[0].start, end: section.at(-1)!.end };
  const anew = (): string =>
    fill("<h2>{name}</h2><p>{paragraph}</p><p>{paragraph}</p>".repeat(random.int(1, 30)), random);
  return rewritten(page, range, (old) => random.pick([() => reworded(old, random), anew, () => ""])());
}

function announcement(page: Outline, random: Random): Patch | undefined {
  const at = offsetInContent(page, random);
  const notice =
    `[<p>|<p class="alert">][Cancelled|Sold out|Postponed to {date}|Closed today|{sentence}|{paragraph}]</p>`;
  return at === undefined ? undefined : inserted(at, ["", fill(notice, random)]);
}

/** Two passages trade places, as when two products trade prices. */
function swap(page: Outline, random: Random): Patch | undefined {
  const first = random.pick(page.content);
  const html = ({ start, end }: typeof first): string => page.html.slice(start, end);
  const second = page.content.find(({ name, start }) => name === first.name && start >= first.end);
  if (!second || html(first).includes("<a")) return undefined;
  const between = page.html.slice(first.end, second.start);
  return rewritten(page, { start: first.start, end: second.end }, () => html(second) + between + html(first));
}

const renumbering = replacing(NUMBER, (old, random) => String(Number(old.slice(0, 9)) + random.int(1, 9)));

/** The generators of significant edits. One that is listed twice is drawn twice as often. */
export const REAL_EDITS: EditGenerator[] = [
  renumbering,
  renumbering,
  renumbering,
  replacing(WORD, (_, random) => fill("{word}", random)),
  replacing(WORD, (old, random) => fill(`[not ${old}|${old} {word}|${old}. {sentence}|]`, random)),
  replacing(NEIGHBOURS, (old) => old.split(/\b/).reverse().join("")),
  ofPassage(() => ""),
  ofPassage((old, random) => old + reworded(old, random)),
  ofPassage(reworded),
  fact,
  fact,
  announcement,
  subtitle,
  release,
  overhaul,
  swap,
];
