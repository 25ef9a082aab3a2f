import { type Crawl, startCrawl, type StartOptions } from "../crawl.ts";
import { LocalWorkers } from "../../actors/cluster/local_workers.ts";
import { messageOf } from "../../core/errors.ts";
import type { GivenOptions } from "../../core/config/options.ts";
import type { CrawlView } from "../schemas/crawl.ts";
import { type RunState, updateRunState } from "./run_state.ts";

/** The settings that hold for all crawls of a server. */
export interface ManagerSettings {
  /** Whether callers may name loopback and private addresses. */
  allowPrivate: boolean;
  /** Local agents. By default from the number of cores. */
  workers?: number;
  log(message: string): void;
}

/** What a run does, if not an ordinary crawl. */
export type RunMode = Pick<StartOptions, "recrawl" | "examplesOnly" | "fetchesNothing" | "retryFailed">;

interface Run {
  crawl: Crawl;
  mode: RunMode;
  /** Settles once the folder is free and its run state is up to date. */
  finished: Promise<void>;
}

const NOTICES_KEPT = 20;

/** Runs crawls on one set of Workers, so that they share agents and per-host limits. */
export class Runner {
  readonly #runs = new Map<string, Run>();
  readonly #notices = new Map<string, CrawlView["notices"]>();
  #workers: LocalWorkers | undefined;
  #workerUsers = 0;
  #workersClosed: Promise<void> | undefined;

  /** No other process may use `workersDir`. */
  constructor(private readonly workersDir: string, private readonly settings: ManagerSettings) {}

  /** The crawls that are running. */
  get ids(): string[] {
    return [...this.#runs.keys()];
  }

  modeOf(id: string): RunMode | undefined {
    return this.#runs.get(id)?.mode;
  }

  noticesOf(id: string): CrawlView["notices"] {
    return this.#notices.get(id) ?? [];
  }

  /** Logs a message, and keeps it among the crawl's notices. */
  notify(id: string, message: string): void {
    this.settings.log(`${id}: ${message}`);
    this.#notices.set(id, [...this.noticesOf(id), { at: new Date().toISOString(), message }].slice(-NOTICES_KEPT));
  }

  clearNotices(id: string): void {
    this.#notices.delete(id);
  }

  async start(id: string, dir: string, given: GivenOptions, mode: RunMode): Promise<void> {
    await this.#workersClosed;
    const workers = this.#workers ??= new LocalWorkers(this.workersDir, this.settings.workers);
    const options = { ...mode, workers, trustsSeeds: this.settings.allowPrivate, notify: this.notify.bind(this, id) };
    this.#workerUsers++;
    const crawl = await startCrawl(dir, given, options).catch((error) => {
      this.#workerUsers--;
      throw error;
    });
    // A run that only takes in seeds and examples leaves the crawl paused or done, as it was.
    const save = (changes: RunState): void => mode.examplesOnly ? undefined : this.saveState(id, dir, changes);
    const begun = { shouldRun: true, isPaused: false, recrawl: mode.recrawl, error: undefined };
    save(mode.recrawl ? begun : { ...begun, isStopped: false });
    const finished = crawl.ended.finally(() => this.#workerUsers--).then(
      ({ ending }) => ending.reason === "stopped" ? undefined : save({ shouldRun: false, recrawl: undefined }),
      (error) => {
        this.notify(id, `error: ${messageOf(error)}`);
        save({ shouldRun: false, error: messageOf(error) });
        return this.#restartWorkers();
      },
    ).finally(() => this.#runs.delete(id));
    this.#runs.set(id, { crawl, mode, finished });
  }

  /** Stores seeds or options in a crawl that is not running, and makes no request. */
  async store(id: string, dir: string, given: GivenOptions): Promise<void> {
    await this.start(id, dir, given, { examplesOnly: true, fetchesNothing: true });
    await this.#runs.get(id)?.finished;
  }

  /** Hands seeds and examples to a run. If there is none, it resolves to false, and the folder is free. */
  async add(id: string, starts: Pick<GivenOptions, "seeds" | "examples">): Promise<boolean> {
    const run = this.#runs.get(id);
    if (run?.crawl.status()?.state === "running") return run.crawl.add(starts);
    await run?.finished;
    return false;
  }

  /** Leaves the run state as it is, so the next server resumes the crawl unless the caller changes it. */
  async stop(id: string): Promise<void> {
    const run = this.#runs.get(id);
    run?.crawl.stop();
    await run?.finished;
  }

  /** Writing fails on a full disk, and that must not end the server. */
  saveState(id: string, dir: string, changes: RunState): void {
    try {
      updateRunState(dir, changes);
    } catch (error) {
      this.notify(id, `warning: A restart of the server will not know this crawl's state: ${messageOf(error)}`);
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.ids.map((id) => this.stop(id)));
    await this.#workers?.close();
  }

  /** A failure may mean that a Worker has died. That fails every crawl, so the last to end replaces the Workers. */
  async #restartWorkers(): Promise<void> {
    if (this.#workerUsers) return;
    const workers = this.#workers;
    this.#workers = undefined;
    await (this.#workersClosed = workers?.close());
  }
}
