import { setTimeout as sleep } from "node:timers/promises";
import type { RecrawlOptions } from "../actors/coordinator/recrawl/round.ts";
import { startCrawl } from "./crawl.ts";
import type { GivenOptions } from "../core/config/options.ts";
import { openForReading, statusOf } from "../core/store/folder.ts";
import { isLocked } from "../core/store/lock.ts";
import type { Status } from "../core/store/status.ts";
import { describeChange } from "../cli/output/change.ts";
import { EXIT, onInterrupt } from "../cli/commands/exit.ts";
import { counted, elapsed, number, total } from "../cli/output/format.ts";
import { ProgressLine } from "../cli/output/progress_line.ts";
import { whyStopped } from "../cli/output/summary.ts";
import { commandLine, dirFlag, FRAME_MS, print, say } from "../cli/output/terminal.ts";

interface Call {
  dir: string;
  given: GivenOptions;
  order: RecrawlOptions;
  /** With `--watch`. */
  everyMs?: number;
}

const CHANGES_SHOWN = 20;

/** Runs one round of revisits, or under `--watch` one after another. Returns the exit status. */
export async function runRecrawl(call: Call): Promise<number> {
  const interrupt = new AbortController();
  const { signal } = interrupt;
  using _ = onInterrupt(() => interrupt.abort());
  if (call.everyMs === undefined) return await runRound(call, signal);
  while (await awaitTurn(call.dir, call.everyMs, signal)) await runRound(call, signal);
  return EXIT.interrupted;
}

/** Waits, without holding the folder, until the next round is due. Resolves to false on an interrupt. */
async function awaitTurn(dir: string, everyMs: number, signal: AbortSignal): Promise<boolean> {
  let dueAt = 0;
  {
    using store = await openForReading(dir);
    const round = store.settings.get("round");
    if (round?.finished) dueAt = round.startedAt + everyMs;
  }
  if (dueAt > Date.now() && !signal.aborted) {
    say(`The next round begins at ${new Date(dueAt).toLocaleString()}. Ctrl-C stops.`);
  }
  // Short naps keep to the clock even if the machine sleeps.
  while (!signal.aborted && (Date.now() < dueAt || isLocked(dir))) {
    await sleep(Math.min(Math.max(dueAt - Date.now(), 100), 1000), undefined, { signal }).catch(() => {});
  }
  return !signal.aborted;
}

async function runRound({ dir, given, order, everyMs }: Call, signal: AbortSignal): Promise<number> {
  const before = await statusOf(dir);
  const startedAt = Date.now();
  const crawl = await startCrawl(dir, given, { notify: say, recrawl: order });
  if (signal.aborted) crawl.stop();
  signal.addEventListener("abort", crawl.stop);
  using progress = new ProgressLine();
  const timer = setInterval(
    () => [crawl.status()].forEach((now) => now && progress.show(workDone(before, now))),
    FRAME_MS,
  );
  const { ending, status } = await crawl.ended.finally(() => {
    clearInterval(timer);
    signal.removeEventListener("abort", crawl.stop);
    progress.show("");
  });

  const significant = status.changes.significant - before.changes.significant;
  await printChanges(dir, significant);
  const isWhole = ending.reason === "exhausted" || ending.reason === "budget";
  say(`${workDone(before, status)}, in ${elapsed((Date.now() - startedAt) / 1000)}.`);
  if (!isWhole) say([`Stopped early: ${whyStopped(status)}.`, ...ending.obstacles].join("\n  "));
  if (status.undelivered) {
    say(`warning: ${counted(status.undelivered, "change")} will go to the webhook in the next round.`);
  }
  const failed = total(status.failed) > total(before.failed);
  const reached = status.revisits > before.revisits;
  if (failed) say(`Some visits failed: ${commandLine(`export --what failures${dirFlag(dir)}`)}`);
  if (significant > CHANGES_SHOWN || (significant && everyMs === undefined)) {
    say(`To see all changes: ${commandLine(`changes${dirFlag(dir)}`)}`);
  }
  if (ending.reason === "stopped") return EXIT.interrupted;
  return ending.reason === "no-agent" || (!reached && (failed || !isWhole)) ? EXIT.failed : EXIT.done;
}

function workDone(before: Status, { revisits, changes }: Status): string {
  const [significant, minor] = [changes.significant - before.changes.significant, changes.minor - before.changes.minor];
  return `Revisited ${counted(revisits - before.revisits, "page")}: ${counted(significant, "significant change")}, ` +
    `${number(minor)} minor`;
}

async function printChanges(dir: string, newest: number): Promise<void> {
  using store = await openForReading(dir);
  const earlier = store.counters.get("changes:significant") - newest;
  for (const change of store.corpus.changes({ significant: true }).drop(earlier).take(CHANGES_SHOWN)) {
    print(describeChange(change));
  }
}
