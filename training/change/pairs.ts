import { readRows } from "../../bench/support/rows.ts";
import { readDocument } from "../../core/html/read_document.ts";
import { Dice } from "./dice.ts";
import { madePage } from "./made_pages.ts";
import { markupNoise, NOISE_EDITS } from "./noise_edits.ts";
import { type ContentTest, type Outline, outlineOf } from "./outline.ts";
import { REAL_EDITS } from "./real_edits.ts";
import { type Editor, type Splice, versionsOf } from "./splices.ts";

/** Two versions of a page. Pairs of one `group` are alike, so they are never split between training and testing. */
export interface Pair {
  group: string;
  isRecorded: boolean;
  before: string;
  after: string;
  matters: boolean;
}

interface PageRow {
  html: string;
  host?: string;
  /** The main text, where the data set knows it. */
  text?: string;
}

const PAGES_A_FILE = 250;
const PAIRS_A_PAGE = 4;
const MADE_PAGES = 2500;
/** Without a known main text, only a passage this long is taken for content. */
const LEAST_PASSAGE = 60;

/** The recorded pairs in one file, then generated edits of the pages in the others, and of made-up pages. */
export function* pairsFrom(changesPath: string, pagePaths: string[]): Generator<Pair> {
  for (const { service, label, before, after } of readRows<Record<string, string>>(changesPath)) {
    yield { group: service, isRecorded: true, before, after, matters: label === "changed" };
  }
  const dice = new Dice(1);
  for (const [file, path] of pagePaths.entries()) {
    for (const [n, { html, host, text }] of dice.shuffled(readRows<PageRow>(path)).slice(0, PAGES_A_FILE).entries()) {
      const isContent: ContentTest = (passage) =>
        text ? passage.length > 20 && text.includes(passage) : passage.length >= LEAST_PASSAGE;
      yield* editedPairs(host ?? `page ${file} ${n}`, outlineOf(html, isContent), dice);
    }
  }
  yield* madePairs(MADE_PAGES, dice);
}

export function* madePairs(pages: number, dice: Dice): Generator<Pair> {
  for (let n = 0; n < pages; n++) {
    yield* editedPairs(
      `made ${n}`,
      outlineOf(madePage(dice), (_, isMarked) => isMarked),
      dice,
    );
  }
}

/** Noise comes with both labels, so that only the real edit tells them apart. */
function* editedPairs(group: string, page: Outline, dice: Dice): Generator<Pair> {
  if (page.content.length === 0) return;
  const some = (least: number, most: number, editors: Editor[]): Splice[] =>
    dice.several(least, most, () => dice.pick(editors)(page, dice)).filter((splice) => splice !== undefined).map(
      (splice) => dice.chance(0.5) ? splice : { ...splice, versions: [splice.versions[1], splice.versions[0]] },
    );
  for (let n = 0; n < PAIRS_A_PAGE; n++) {
    const matters = n % 2 === 0;
    const real = matters ? some(1, dice.pick([1, 1, 1, 8]), REAL_EDITS) : [];
    if (matters && !changesText(page.html, real)) continue;
    const noise = [
      ...some(matters ? 0 : 1, dice.pick([1, 1, 4]), NOISE_EDITS),
      ...some(0, dice.pick([0, 3]), [markupNoise]),
    ];
    const [before, after] = versionsOf(page.html, [...real, ...noise]);
    if (before !== after) yield { group, isRecorded: false, before, after, matters };
  }
}

function changesText(html: string, splices: Splice[]): boolean {
  const [before, after] = versionsOf(html, splices);
  return readDocument(before).text.replace(/\s/g, "") !== readDocument(after).text.replace(/\s/g, "");
}
