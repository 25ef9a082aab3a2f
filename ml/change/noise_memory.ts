// What recrawls remember of the parts that change by themselves. A part is known by a hash; see `parts.ts`.
import { z } from "zod";

const pageMemorySchema = z.object({ visits: z.int(), moves: z.record(z.string(), z.int()) });

/** For each part of a page, one bit for each of the last visits, the newest lowest: whether it changed. */
export type PageMemory = z.infer<typeof pageMemorySchema>;

/** For each part of a section's template: at how many visits it changed, its last value, and how often that differed. */
export interface SectionMemory {
  visits: number;
  parts: Record<string, [moves: number, value: number, values: number]>;
}

/** The parts that changed at one visit, each with a hash of what it now says. */
export type Moves = Record<string, number>;

/** Validates an `Experience`. */
export const experienceSchema = z.object({ page: pageMemorySchema.optional(), movingInSection: z.array(z.string()) });

/** What is known from a page's earlier visits, and from the other pages of its section. */
export type Experience = z.infer<typeof experienceSchema>;

/** Validates an `Observation`. */
export const observationSchema = z.object({
  moves: z.record(z.string(), z.int()),
  /** The hashes of the texts that came or went. */
  texts: z.array(z.string()),
  /** Whether the change would be no longer significant if the section's other pages changed in the same parts. */
  isDoubtful: z.boolean(),
});

/** What one visit adds to the experience. */
export type Observation = z.infer<typeof observationSchema>;

/** How many visits a page remembers, and how many of those count as recent. */
const HISTORY = 16;
const RECENT = 8;
/** A part changes at every visit if it did at this share of them, and at least this often. */
const EVERY_VISIT = 0.75;
const PAGE_MOVES = 3;
const SECTION_MOVES = 5;
/** A section's counts are halved at this many visits, so that it follows a new template. */
const SECTION_VISITS = 200;
const PAGE_PARTS = 1000;
const SECTION_PARTS = 200;

/** The memory of a page after one more visit. */
export function rememberVisit(memory: PageMemory | undefined, moved: string[]): PageMemory {
  const moves = new Map(Object.entries(memory?.moves ?? {}).map(([part, bits]) => [part, bits * 2 % 2 ** HISTORY]));
  for (const part of moved) moves.set(part, (moves.get(part) ?? 0) | 1);
  const kept = [...moves].filter(([, bits]) => bits).sort(([, a], [, b]) => ones(b) - ones(a) || a - b);
  return { visits: Math.min((memory?.visits ?? 0) + 1, HISTORY), moves: Object.fromEntries(kept.slice(0, PAGE_PARTS)) };
}

/** Whether a part has changed at nearly every recent visit. */
export function keepsMoving({ visits, moves }: PageMemory, part: string): boolean {
  return ones(moves[part] % 2 ** RECENT) >= Math.max(PAGE_MOVES, EVERY_VISIT * Math.min(visits, RECENT));
}

/** Whether a part changed at the last two visits. */
export function movedTwice({ moves }: PageMemory, part: string): boolean {
  return moves[part] % 4 === 3;
}

/** Whether a text has come, gone and come again. Coming and going once is a change that was undone. */
export function keepsFlipping({ moves }: PageMemory, text: string): boolean {
  return ones(moves[text] % 2 ** RECENT) >= PAGE_MOVES || ones(moves[text]) >= 2 * PAGE_MOVES - 1;
}

/** The part of a site whose pages are taken to share a template: the origin and the first folder. */
export function sectionOf(url: string): string {
  const { origin, pathname } = new URL(url);
  return origin + (/^\/[^\/]+(?=\/.)/.exec(pathname)?.[0].replace(/\d+/g, "0") ?? "");
}

/** The memory of a section after a visit to one of its pages. */
export function rememberInSection(memory: SectionMemory | undefined, moved: Moves): SectionMemory {
  const parts = new Map(Object.entries(memory?.parts ?? {}));
  for (const [part, value] of Object.entries(moved)) {
    const [moves, last, values] = parts.get(part) ?? [0, NaN, 0];
    parts.set(part, [moves + 1, value, values + Number(value !== last)]);
  }
  const visits = (memory?.visits ?? 0) + 1;
  const scale = visits >= SECTION_VISITS ? 0.5 : 1;
  const kept = [...parts].filter(([, [moves]]) => moves * scale >= 1).sort(([, a], [, b]) => b[0] - a[0]);
  return {
    visits: visits * scale,
    parts: Object.fromEntries(
      kept.slice(0, SECTION_PARTS).map((
        [part, [moves, value, values]],
      ) => [part, [moves * scale, value, values * scale]]),
    ),
  };
}

/** The parts that change on nearly every page of a section. One that changes to the same on all is an edit of the site. */
export function movingParts({ visits, parts }: SectionMemory): string[] {
  return Object.entries(parts)
    .filter(([, [moves, , values]]) => moves >= Math.max(SECTION_MOVES, EVERY_VISIT * visits) && values >= 3)
    .map(([part]) => part);
}

function ones(bits: number): number {
  return (bits || 0).toString(2).replaceAll("0", "").length;
}
