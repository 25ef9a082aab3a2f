import { setTimeout as sleep } from "node:timers/promises";
import type { GivenOptions } from "../core/config/options.ts";
import type { ChangeRecord } from "../core/export/records.ts";
import { openForReading, statusOf } from "../core/store/folder.ts";
import { isLocked } from "../core/store/lock.ts";
import type { Status } from "../core/store/status.ts";
import { type RunResult, startCrawl, type StartOptions } from "./crawl.ts";

/** How to run a recrawl. Aborting `signal` ends the round under way, and any wait for the next. */
export interface RecrawlRun extends Required<Pick<StartOptions, "recrawl" | "notify" | "signal">> {
  /** Called a few times a second during a round, with the counts from before it and from now. */
  onProgress(before: Status, now: Status): void;
  /** Called before a wait, with the start of the next round in milliseconds since 1970. */
  onWait(dueAt: number): void;
}

/** What one round of revisits did. */
export interface RoundResult extends RunResult {
  before: Status;
  seconds: number;
  /** The first 20 of its significant changes. */
  changes: ChangeRecord[];
}

const CHANGES_LISTED = 20;
const PROGRESS_MS = 200;

/** Runs one round of revisits. Throws a `JobError` if `dir` holds no crawl, or another process has it. */
export async function recrawlOnce(dir: string, given: GivenOptions, run: RecrawlRun): Promise<RoundResult> {
  const { recrawl, notify, signal, onProgress } = run;
  const before = await statusOf(dir);
  const startedAt = Date.now();
  const crawl = await startCrawl(dir, given, { recrawl, notify, signal });
  const timer = setInterval(() => {
    const status = crawl.status();
    if (status) onProgress(before, status);
  }, PROGRESS_MS);
  const result = await crawl.ended.finally(() => clearInterval(timer));
  using store = await openForReading(dir);
  const changes = store.corpus.changes({ significant: true }).drop(before.changes.significant).take(CHANGES_LISTED);
  return { ...result, before, changes: changes.toArray(), seconds: (Date.now() - startedAt) / 1000 };
}

/** Starts a round every `everyMs` until the signal aborts. Between rounds the folder is free for other processes. */
export async function* recrawlEvery(
  dir: string,
  given: GivenOptions,
  everyMs: number,
  run: RecrawlRun,
): AsyncGenerator<RoundResult> {
  const { signal, onWait } = run;
  while (!signal.aborted) {
    const dueAt = await nextRoundAt(dir, everyMs);
    if (dueAt > Date.now()) onWait(dueAt);
    // Timers stand still while the machine is suspended, so this looks at the clock every second.
    while (!signal.aborted && (Date.now() < dueAt || isLocked(dir))) {
      await sleep(Math.min(Math.max(dueAt - Date.now(), 100), 1000), undefined, { signal }).catch(() => {});
    }
    if (!signal.aborted) yield await recrawlOnce(dir, given, run);
  }
}

async function nextRoundAt(dir: string, everyMs: number): Promise<number> {
  using store = await openForReading(dir);
  const round = store.settings.get("round");
  return round?.finished ? round.startedAt + everyMs : 0;
}
