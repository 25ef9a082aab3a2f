import type { Dice } from "./dice.ts";
import type { Outline, Range } from "./outline.ts";

/** What stands in a range of the page in each of its two versions. */
export interface Splice extends Range {
  versions: [before: string, after: string];
}

/** Makes one edit, or gives nothing if the page has no place for it. */
export type Editor = (page: Outline, dice: Dice) => Splice | undefined;

export function inserted(at: number, versions: Splice["versions"]): Splice {
  return { start: at, end: at, versions };
}

export function rewritten({ html }: Outline, { start, end }: Range, rewrite: (old: string) => string): Splice {
  const old = html.slice(start, end);
  return { start, end, versions: [old, rewrite(old)] };
}

/** Where a paragraph could stand in the content: most often first or last. */
export function spotInContent({ content }: Outline, dice: Dice): number | undefined {
  const outsideLists = content.filter(({ name }) => /^(?:p|h\d|div)$/.test(name));
  if (outsideLists.length === 0) return undefined;
  return dice.pick([outsideLists[0].start, outsideLists[0].end, outsideLists.at(-1)!.end, dice.pick(outsideLists).end]);
}

/** The two versions of a page. A splice that overlaps an earlier one in the list is left out. */
export function versionsOf(html: string, splices: Splice[]): [before: string, after: string] {
  const apart = splices.filter((a, i) => splices.slice(0, i).every((b) => a.end <= b.start || b.end <= a.start));
  const lastFirst = apart.sort((a, b) => b.start - a.start || b.end - a.end);
  const version = (n: number): string =>
    lastFirst.reduce((text, { start, end, versions }) => text.slice(0, start) + versions[n] + text.slice(end), html);
  return [version(0), version(1)];
}
