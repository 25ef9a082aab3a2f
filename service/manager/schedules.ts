import { messageOf } from "../../core/errors.ts";
import { isLocked } from "../../core/store/lock.ts";
import type { ScheduleView } from "../schemas/crawl.ts";
import type { Schedule } from "../schemas/requests.ts";
import type { Admission } from "./admission.ts";
import type { Folders } from "./folders.ts";
import type { KeyedQueue } from "./keyed_queue.ts";
import { readRunState, updateRunState } from "./run_state.ts";
import type { Runner } from "./runner.ts";
import { Scheduler, type ScheduleState } from "./scheduler.ts";
import type { SnapshotCache } from "./snapshot_cache.ts";

interface Dependencies {
  folders: Folders;
  runner: Runner;
  /** Lets the calls on one crawl take turns. */
  queue: KeyedQueue;
  snapshots: SnapshotCache;
  admission: Admission;
  log(message: string): void;
}

/** Keeps the crawls' schedules, and starts their rounds when the `Scheduler` says so. */
export class Schedules {
  readonly #scheduler: Scheduler;

  constructor(private readonly deps: Dependencies) {
    const { folders, queue, log } = deps;
    this.#scheduler = new Scheduler({
      scheduledIds: () => folders.ids.filter((id) => readRunState(folders.dirOf(id)).schedule),
      startIfDue: (id) => queue.run(id, () => this.#startRoundIfDue(id)),
      log,
    });
  }

  start(): void {
    this.#scheduler.start();
  }

  async stop(): Promise<void> {
    await this.#scheduler.stop();
  }

  /** Replaces the schedule. If a round is due by the new one, it has begun when this resolves. */
  async set(id: string, schedule: Schedule): Promise<void> {
    const { folders, queue, admission } = this.deps;
    await queue.run(id, async () => {
      const dir = folders.dirOf(id);
      await admission.check(dir, {});
      updateRunState(dir, { schedule });
      this.forget(id);
    });
    await this.#scheduler.check(id);
  }

  /** A round under way goes on. */
  clear(id: string): Promise<void> {
    const { folders, queue } = this.deps;
    return queue.run(id, () => Promise.resolve(updateRunState(folders.dirOf(id), { schedule: undefined })));
  }

  /** Forgets how a crawl's last round went. */
  forget(id: string): void {
    this.#scheduler.forget(id);
  }

  viewOf(id: string, dir: string, roundStartedAt?: number): ScheduleView | null {
    const state = this.#stateOf(id, dir);
    return state ? this.#scheduler.viewOf(id, { ...state, roundStartedAt }) : null;
  }

  #stateOf(id: string, dir: string): ScheduleState | undefined {
    const { schedule, isPaused, error } = readRunState(dir);
    if (!schedule) return undefined;
    const waitsFor = isPaused ? "resume" : this.deps.runner.modeOf(id) ? "run" : isLocked(dir) ? "lock" : null;
    return { schedule, waitsFor, runError: error };
  }

  async #startRoundIfDue(id: string): Promise<void> {
    const { folders, runner, snapshots, admission } = this.deps;
    if (!folders.has(id)) return;
    const dir = folders.dirOf(id);
    const state = this.#stateOf(id, dir);
    if (!state || state.waitsFor || !this.#scheduler.isDue(id, state)) return;
    const { every: _, ...recrawl } = state.schedule;
    try {
      const { roundStartedAt } = await snapshots.get(dir, false);
      if (!this.#scheduler.isDue(id, { ...state, roundStartedAt })) return;
      await admission.check(dir, {});
      await runner.start(id, dir, {}, { recrawl });
      this.#scheduler.recordAttempt(id);
    } catch (error) {
      // Another process took the folder meanwhile, so the round waits for that.
      if (isLocked(dir)) return;
      this.#scheduler.recordAttempt(id, messageOf(error));
      runner.notify(id, `error: A scheduled round could not begin: ${messageOf(error)}`);
    }
  }
}
