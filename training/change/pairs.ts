import { readDocument } from "../../core/html/read_document.ts";
import { readJsonLines } from "../../datasets/json_lines.ts";
import { markupNoise, NOISE_EDITS } from "./noise_edits.ts";
import { type ContentTest, type Outline, outlineOf } from "./outline.ts";
import { type EditGenerator, type Patch, versionsOf } from "./patches.ts";
import { Random } from "./random.ts";
import { REAL_EDITS } from "./real_edits.ts";
import { syntheticPage } from "./synthetic_pages.ts";

/** Two versions of a page. Pairs of one `group` are alike, so they are never split between training and testing. */
export interface Pair {
  group: string;
  isRecorded: boolean;
  before: string;
  after: string;
  isSignificant: boolean;
}

interface PageRow {
  html: string;
  host?: string;
  /** The main text, where the data set knows it. */
  text?: string;
}

const PAGES_PER_FILE = 250;
const PAIRS_PER_PAGE = 4;
const SYNTHETIC_PAGES = 2500;
/** Without a known main text, only a passage this long is taken for content. */
const MIN_PASSAGE_LENGTH = 60;

/** The recorded pairs in one file, then generated edits of the pages in the others, and of synthetic pages. */
export function* pairsFrom(changesPath: string, pagePaths: string[]): Generator<Pair> {
  for (const { service, label, before, after } of readJsonLines<Record<string, string>>(changesPath)) {
    yield { group: service, isRecorded: true, before, after, isSignificant: label === "changed" };
  }
  const random = new Random(1);
  for (const [file, path] of pagePaths.entries()) {
    for (
      const [n, { html, host, text }] of random.shuffled(readJsonLines<PageRow>(path)).slice(0, PAGES_PER_FILE)
        .entries()
    ) {
      const isContent: ContentTest = (passage) =>
        text ? passage.length > 20 && text.includes(passage) : passage.length >= MIN_PASSAGE_LENGTH;
      yield* editedPairs(host ?? `page ${file} ${n}`, outlineOf(html, isContent), random);
    }
  }
  yield* syntheticPairs(SYNTHETIC_PAGES, random);
}

/** Generated edits of this many synthetic pages. */
export function* syntheticPairs(pages: number, random: Random): Generator<Pair> {
  for (let n = 0; n < pages; n++) {
    yield* editedPairs(
      `synthetic ${n}`,
      outlineOf(syntheticPage(random), (_, isMarked) => isMarked),
      random,
    );
  }
}

/** Noise comes with both labels, so that only the real edit tells them apart. */
function* editedPairs(group: string, page: Outline, random: Random): Generator<Pair> {
  if (page.content.length === 0) return;
  const some = (min: number, max: number, generators: EditGenerator[]): Patch[] =>
    random.several(min, max, () => random.pick(generators)(page, random)).filter((patch) => patch !== undefined).map(
      (patch) => random.chance(0.5) ? patch : { ...patch, versions: [patch.versions[1], patch.versions[0]] },
    );
  for (let n = 0; n < PAIRS_PER_PAGE; n++) {
    const isSignificant = n % 2 === 0;
    const real = isSignificant ? some(1, random.pick([1, 1, 1, 8]), REAL_EDITS) : [];
    if (isSignificant && !changesText(page.html, real)) continue;
    const noise = [
      ...some(isSignificant ? 0 : 1, random.pick([1, 1, 4]), NOISE_EDITS),
      ...some(0, random.pick([0, 3]), [markupNoise]),
    ];
    const [before, after] = versionsOf(page.html, [...real, ...noise]);
    if (before !== after) yield { group, isRecorded: false, before, after, isSignificant };
  }
}

function changesText(html: string, patches: Patch[]): boolean {
  const [before, after] = versionsOf(html, patches);
  return readDocument(before).text.replace(/\s/g, "") !== readDocument(after).text.replace(/\s/g, "");
}
