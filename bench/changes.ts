// Scores ways of telling whether a change is significant, on recorded pairs and on generated edits. The net is
// cross-validated: it is trained anew for each fold, and is tested only on services and pages that it has not seen.
import { readDocument } from "../core/html/read_document.ts";
import { isContent } from "../ml/change/blocks.ts";
import { compareVersions } from "../ml/change/compare.ts";
import { differenceOf } from "../ml/change/difference.ts";
import { type Edit, sidesOf } from "../ml/change/edits.ts";
import { isLasting } from "../ml/change/kinds.ts";
import { scoreOf } from "../ml/change/scores.ts";
import { metricsOf } from "../ml/math/metrics.ts";
import { type Example, exampleOf, fit } from "../training/change/fit.ts";
import { type Pair, pairsFrom } from "../training/change/pairs.ts";

interface Trial extends Example {
  /** Whether each method raises an alarm. */
  alarms: Record<string, boolean>;
  ms: number;
  /** The opening of the page's main content. */
  opening: string;
}

const FOLDS = 5;
const PAGE_URL = "http://site.test/";
const OPENING_LENGTH = 2000;

/** An edit in the main content that changes more than an age, a counter, a token or a clock. */
function isSignificantByRule(edit: Edit): boolean {
  return !edit.moved &&
    sidesOf(edit).some(({ block, kinds }) => isContent(block) && kinds.some(isLasting));
}

function trialOf(pair: Pair): Trial {
  const { before, after } = pair;
  const start = performance.now();
  compareVersions(PAGE_URL, before, after);
  const ms = performance.now() - start;
  const difference = differenceOf(PAGE_URL, before, after);
  const alarms = {
    "hash": before !== after,
    "visible text": readDocument(before).text !== readDocument(after).text,
    "fixed rules": difference.edits.some(isSignificantByRule),
  };
  const opening = difference.after.filter(isContent).map(({ text }) => text).join(" ").slice(0, OPENING_LENGTH);
  return { ...exampleOf(pair), alarms, ms, opening };
}

/** Services of one company share their documents, so those with a document in common are one family. */
function familiesOf(recorded: Trial[]): Trial[][] {
  const families = new Map(Map.groupBy(recorded, ({ group }) => group));
  for (const twins of Map.groupBy(recorded, ({ opening }) => opening).values()) {
    if (twins[0].opening.length < OPENING_LENGTH) continue;
    const family = [...new Set(twins.flatMap(({ group }) => families.get(group)!))];
    for (const { group } of family) families.set(group, family);
  }
  return [...new Set(families.values())];
}

/** Assigns whole groups, the largest first, each to the smallest fold. */
function foldsOf(groups: Trial[][]): Trial[][] {
  const folds: Trial[][] = Array.from({ length: FOLDS }, () => []);
  for (const group of groups.toSorted((a, b) => b.length - a.length)) {
    folds.reduce((a, b) => a.length <= b.length ? a : b).push(...group);
  }
  return folds;
}

async function crossValidate(
  method: string,
  recordedGroups: Trial[][],
  generated: Trial[],
  seed: number,
): Promise<void> {
  const generatedFolds = foldsOf([...Map.groupBy(generated, ({ group }) => group).values()]);
  const folds = foldsOf(recordedGroups).map((fold, i) => [...fold, ...generatedFolds[i]]);
  for (const fold of folds) {
    const network = await fit(folds.filter((other) => other !== fold).flat(), seed);
    for (const { rows, alarms } of fold) alarms[method] = rows.some((row) => scoreOf(network, row) >= 0.5);
  }
}

function report(title: string, trials: Trial[]): void {
  const times = trials.map(({ ms }) => ms).sort((a, b) => a - b);
  const positives = trials.filter(({ isSignificant }) => isSignificant);
  console.log(
    `${title}: ${trials.length} pairs, ${positives.length} significant, median ${
      times[times.length >> 1].toFixed(1)
    } ms`,
  );
  for (const method of Object.keys(trials[0].alarms)) {
    const [hits, raised] = [positives, trials].map((list) => list.filter(({ alarms }) => alarms[method]).length);
    const { fScore, precision, recall } = metricsOf({
      hits,
      chosen: raised,
      relevant: positives.length,
      all: trials.length,
    });
    const figures = { F1: fScore, precision, recall };
    console.log(
      `  ${method.padEnd(36)}${
        Object.entries(figures).map(([name, value]) => `${name} ${value.toFixed(3)}`).join("  ")
      }`,
    );
  }
}

if (Deno.args.length === 0) {
  console.error("Usage: deno run -A bench/changes.ts CHANGES.jsonl[.br] [PAGES.jsonl[.br]…]");
  Deno.exit(2);
}

const trials = Array.from(pairsFrom(Deno.args[0], Deno.args.slice(1)), trialOf);
const recorded = trials.filter(({ isRecorded }) => isRecorded);
const generated = trials.filter(({ isRecorded }) => !isRecorded);
const services = [...Map.groupBy(recorded, ({ group }) => group).values()];
const families = familiesOf(recorded);
await crossValidate("net, by service", services, generated, 1);
for (const seed of [1, 2, 3]) await crossValidate(`net, by family, seed ${seed}`, families, generated, seed);
report(`Recorded, from ${services.length} services in ${families.length} families`, recorded);
for (const [isSynthetic, list] of Map.groupBy(generated, ({ group }) => group.startsWith("synthetic "))) {
  report(`Generated edits of ${isSynthetic ? "synthetic" : "real"} pages`, list);
}
