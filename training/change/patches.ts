import type { Outline, Range } from "./outline.ts";
import type { Random } from "./random.ts";

/** A range of the page, and its text in each of the two versions. */
export interface Patch extends Range {
  versions: [before: string, after: string];
}

/** Makes one edit, or gives nothing if the page has no place for it. */
export type EditGenerator = (page: Outline, random: Random) => Patch | undefined;

/** A patch that inserts text at an offset. */
export function inserted(at: number, versions: Patch["versions"]): Patch {
  return { start: at, end: at, versions };
}

/** A patch that keeps a range in the first version, and rewrites it in the second. */
export function rewritten({ html }: Outline, { start, end }: Range, rewrite: (old: string) => string): Patch {
  const old = html.slice(start, end);
  return { start, end, versions: [old, rewrite(old)] };
}

/** Where a paragraph could stand in the content: most often first or last. */
export function offsetInContent({ content }: Outline, random: Random): number | undefined {
  const outsideLists = content.filter(({ name }) => /^(?:p|h\d|div)$/.test(name));
  if (outsideLists.length === 0) return undefined;
  return random.pick([
    outsideLists[0].start,
    outsideLists[0].end,
    outsideLists.at(-1)!.end,
    random.pick(outsideLists).end,
  ]);
}

/** The two versions of a page. A patch that overlaps an earlier one in the list is left out. */
export function versionsOf(html: string, patches: Patch[]): [before: string, after: string] {
  const apart = patches.filter((a, i) => patches.slice(0, i).every((b) => a.end <= b.start || b.end <= a.start));
  const lastFirst = apart.sort((a, b) => b.start - a.start || b.end - a.end);
  const version = (n: number): string =>
    lastFirst.reduce((text, { start, end, versions }) => text.slice(0, start) + versions[n] + text.slice(end), html);
  return [version(0), version(1)];
}
