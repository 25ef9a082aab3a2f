import { type Crawl, startCrawl, type StartOptions } from "../crawl.ts";
import { LocalWorkers } from "../../actors/cluster/local_workers.ts";
import { messageOf } from "../../core/errors.ts";
import type { GivenOptions } from "../../core/config/options.ts";
import type { CrawlView } from "../schemas/crawl.ts";
import { type RunState, updateRunState } from "./run_state.ts";

export interface ServerSettings {
  allowPrivate: boolean;
  workers?: number;
  log(message: string): void;
}

export type RunMode = Pick<StartOptions, "recrawl" | "examplesOnly" | "retryFailed">;

interface Run {
  crawl: Crawl;
  mode: RunMode;
  /** Settles once the folder is free and its note is up to date. */
  over: Promise<void>;
}

const NOTICES_KEPT = 20;

/** Runs crawls on one station, so that they share its agents and are polite to a host together. */
export class Runner {
  readonly #runs = new Map<string, Run>();
  readonly #notices = new Map<string, CrawlView["notices"]>();
  #workers: LocalWorkers | undefined;
  #workerUsers = 0;
  #workersClosed: Promise<void> | undefined;

  /** The caller holds the lock on `workersDir`. */
  constructor(private readonly workersDir: string, private readonly settings: ServerSettings) {}

  modeOf(id: string): RunMode | undefined {
    return this.#runs.get(id)?.mode;
  }

  noticesOf(id: string): CrawlView["notices"] {
    return this.#notices.get(id) ?? [];
  }

  forget(id: string): void {
    this.#notices.delete(id);
  }

  async start(id: string, dir: string, given: GivenOptions, mode: RunMode): Promise<void> {
    await this.#workersClosed;
    const workers = this.#workers ??= new LocalWorkers(this.workersDir, this.settings.workers);
    const setting = { ...mode, workers, trustsSeeds: this.settings.allowPrivate, notify: this.#notify.bind(this, id) };
    this.#workerUsers++;
    const crawl = await startCrawl(dir, given, setting).catch((error) => {
      this.#workerUsers--;
      throw error;
    });
    // Taking in examples is a short errand, after which the crawl is as paused or as done as it was.
    const note = (changes: RunState): void => mode.examplesOnly ? undefined : this.note(id, dir, changes);
    note({ shouldRun: true, recrawl: mode.recrawl, error: undefined, ...!mode.recrawl && { isStopped: false } });
    const over = crawl.ended.finally(() => this.#workerUsers--).then(
      ({ ending }) => ending.reason === "stopped" ? undefined : note({ shouldRun: false, recrawl: undefined }),
      (error) => {
        this.#notify(id, `error: ${messageOf(error)}`);
        note({ shouldRun: false, error: messageOf(error) });
        return this.#restartWorkers();
      },
    ).finally(() => this.#runs.delete(id));
    this.#runs.set(id, { crawl, mode, over });
  }

  /** Hands seeds and examples to a run. If there is none, it resolves to false, and the folder is free. */
  async feed(id: string, starts: Pick<GivenOptions, "seeds" | "examples">): Promise<boolean> {
    const run = this.#runs.get(id);
    if (run?.crawl.status()?.state === "running") return run.crawl.add(starts);
    await run?.over;
    return false;
  }

  /** Leaves the note as it is, so the next server goes on unless the caller changes it. */
  async stop(id: string): Promise<void> {
    const run = this.#runs.get(id);
    run?.crawl.stop();
    await run?.over;
  }

  /** A full disk may refuse the note, and that must not end the server. */
  note(id: string, dir: string, changes: RunState): void {
    try {
      updateRunState(dir, changes);
    } catch (error) {
      this.#notify(id, `warning: A restart of the server will not know this crawl's state: ${messageOf(error)}`);
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.#runs.keys().map((id) => this.stop(id)));
    await this.#workers?.close();
  }

  /** A Worker that crashes fails every crawl, and would be missing from all later ones. */
  async #restartWorkers(): Promise<void> {
    if (this.#workerUsers) return;
    const workers = this.#workers;
    this.#workers = undefined;
    await (this.#workersClosed = workers?.close());
  }

  #notify(id: string, message: string): void {
    this.settings.log(`${id}: ${message}`);
    this.#notices.set(id, [...this.noticesOf(id), { at: new Date().toISOString(), message }].slice(-NOTICES_KEPT));
  }
}
