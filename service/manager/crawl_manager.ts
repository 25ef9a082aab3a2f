import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { domainToUnicode } from "node:url";
import type { GivenOptions } from "../../core/config/options.ts";
import { makePlan } from "../../core/config/plan.ts";
import { JobError, messageOf, type UserError } from "../../core/errors.ts";
import { throwAll } from "../../core/field_errors.ts";
import { parseSeed } from "../../core/input/seed.ts";
import { isLocked, lockFolder } from "../../core/store/lock.ts";
import { explainStorageError } from "../../core/store/storage_errors.ts";
import type { QueryArguments, QueryName, QueryResult } from "../queries.ts";
import type { StreamedExport } from "../reader/export_stream.ts";
import { QueryPool } from "../reader/query_pool.ts";
import { ReaderThread } from "../reader/reader_thread.ts";
import type { CrawlView } from "../schemas/crawl.ts";
import { prepareEncoder } from "../encoder.ts";
import { preparePackages } from "../packages.ts";
import { removeSeed } from "../remove_seed.ts";
import { Admission } from "./admission.ts";
import { FeedKeys } from "./feed_keys.ts";
import { Folders } from "./folders.ts";
import { KeyedQueue } from "./keyed_queue.ts";
import { errorsOfNewCrawl, type NewCrawl } from "./new_crawl.ts";
import { PageFetcher } from "./page_fetcher.ts";
import { exploresPrivateSites } from "./policy.ts";
import { readRunState } from "./run_state.ts";
import { type ManagerSettings, type RunMode, Runner } from "./runner.ts";
import { Schedules } from "./schedules.ts";
import { SnapshotCache } from "./snapshot_cache.ts";
import { unreadableView, viewOf } from "./view.ts";

/** Runs a query on one crawl's records, within the limits of a `QueryPool`. */
export type RecordReader = <Name extends Exclude<QueryName, "export">>(
  name: Name,
  ...args: QueryArguments<Name>
) => Promise<QueryResult<Name>>;

const WORKERS_FOLDER = ".server";
const POLL_MS = 500;

/** The crawls in and under one folder. A method that takes an unknown id throws with the code `not-found`. */
export class CrawlManager implements AsyncDisposable {
  readonly feedKeys: FeedKeys;
  readonly pages: PageFetcher;
  readonly schedules: Schedules;
  readonly #folders: Folders;
  readonly #runner: Runner;
  readonly #queue = new KeyedQueue();
  // Status, exports and record queries each have their own reader, so that none waits behind another.
  readonly #statusReader = new ReaderThread();
  readonly #exportReader = new ReaderThread();
  readonly #queries = new QueryPool();
  readonly #snapshots = new SnapshotCache(this.#statusReader);
  readonly #admission: Admission;
  #nextPoll: Promise<CrawlView[]> | undefined;

  /** Takes over `root`, and makes it if need be. Throws a `JobError` if another process has it. */
  static async open(root: string, settings: ManagerSettings): Promise<CrawlManager> {
    const workersDir = join(root, WORKERS_FOLDER);
    try {
      Deno.mkdirSync(workersDir, { recursive: true });
      if (isLocked(workersDir)) throw conflict(`Another Godwit server has ${root}. Stop it, or use another --dir.`);
      return new CrawlManager(root, settings, workersDir, await lockFolder(workersDir));
    } catch (error) {
      throw explainStorageError(error, root);
    }
  }

  /**
   * Works in `root` beside any other process, since each assistant starts a server of its own. A crawl's own lock
   * keeps them apart. `root` is made with the first crawl.
   */
  static share(root: string, settings: ManagerSettings): CrawlManager {
    const workersDir = Deno.makeTempDirSync({ prefix: "godwit-" });
    const remove = (): void => Deno.removeSync(workersDir, { recursive: true });
    return new CrawlManager(root, settings, workersDir, { [Symbol.dispose]: remove });
  }

  /** Disposing of `claim` gives up `workersDir`. */
  private constructor(
    root: string,
    private readonly settings: ManagerSettings,
    workersDir: string,
    private readonly claim: Disposable,
  ) {
    this.#folders = new Folders(root);
    this.feedKeys = new FeedKeys(this.#folders);
    this.#runner = new Runner(workersDir, settings);
    this.pages = new PageFetcher(settings);
    this.#admission = new Admission(this.#statusReader, settings);
    this.schedules = new Schedules({
      ...{ folders: this.#folders, runner: this.#runner, queue: this.#queue, snapshots: this.#snapshots },
      ...{ admission: this.#admission, log: (message) => settings.log(message) },
    });
  }

  /** Resumes the crawls that were running when the last server ended, and the schedules. */
  resumeAll(): void {
    for (const id of this.#folders.ids) {
      const dir = this.#folders.dirOf(id);
      if (!readRunState(dir).shouldRun || isLocked(dir)) continue;
      this.run(id, {}, {}).catch((error) => {
        this.settings.log(`${id}: error: ${messageOf(error)}`);
        this.#runner.saveState(id, dir, { shouldRun: false, error: messageOf(error) });
      });
    }
    this.schedules.start();
  }

  /** Reads a crawl's records. Aborting `signal` stops the query. */
  records(id: string, signal?: AbortSignal): RecordReader {
    const dir = this.#folders.dirOf(id);
    return (name, ...args) => this.#queries.run({ dir, name, args }, signal);
  }

  /** Checks the request, and returns the export as a stream. */
  export(id: string, request: StreamedExport): Promise<ReadableStream<Uint8Array>> {
    const dir = this.#folders.dirOf(id);
    return this.#exportReader.run({ dir, name: "export", args: [dir, request] });
  }

  async list(): Promise<CrawlView[]> {
    const views = await Promise.allSettled(this.#folders.ids.map((id) => this.view(id)));
    // One may have been deleted meanwhile.
    return views.flatMap((view) => view.status === "fulfilled" ? view.value : []);
  }

  /** Yields the list now, and then from each poll. All watchers share the polls, and a slow one misses some. */
  async *watch(): AsyncGenerator<CrawlView[]> {
    yield await this.list();
    while (true) {
      yield await (this.#nextPoll ??= sleep(POLL_MS).then(() => {
        // Cleared first, so that nobody joins a poll that is older than what they have seen.
        this.#nextPoll = undefined;
        return this.list();
      }));
    }
  }

  /** A crawl's state, options and counts. One whose file cannot be read has the state `failed`. */
  view(id: string): Promise<CrawlView> {
    return this.#queue.run(id, async () => {
      const dir = this.#folders.dirOf(id);
      const mode = this.#runner.modeOf(id);
      const notices = this.#runner.noticesOf(id);
      try {
        const snapshot = await this.#snapshots.get(dir, mode !== undefined || isLocked(dir));
        const schedule = this.schedules.viewOf(id, dir, snapshot.roundStartedAt);
        return viewOf({ id, dir, mode, notices, schedule }, snapshot, readRunState(dir));
      } catch (error) {
        return unreadableView({ id, dir, notices, schedule: this.schedules.viewOf(id, dir) }, error);
      }
    });
  }

  /** What is wrong with a new crawl, of whose fields `malformed` could not be read. */
  errorsOf(crawl: NewCrawl, malformed?: string[]): Promise<UserError[]> {
    return errorsOfNewCrawl(crawl, { folders: this.#folders, allowPrivate: this.settings.allowPrivate }, malformed);
  }

  /** Starts a new crawl, and returns its id: by default a name from its topic or first seed. */
  async create(options: GivenOptions, wantedId?: string): Promise<string> {
    throwAll(await this.errorsOf({ ...options, id: wantedId }));
    const allowPrivate = options.allowPrivate ?? (this.settings.allowPrivate && exploresPrivateSites(options));
    const given = { ...options, allowPrivate };
    const { topics, documents } = makePlan(given);
    await preparePackages({ topics, documents }, { notify: this.settings.log });
    await prepareEncoder(given.encoder, { notify: this.settings.log });
    const id = wantedId ?? this.#folders.freeId(topics[0]?.name ?? hostNameOf(given.seeds![0]));
    const dir = this.#folders.make(id);
    await this.#queue.run(id, () =>
      this.#runner.start(id, dir, given, {}).catch(async (error) => {
        await this.#folders.clear(dir);
        throw error;
      }));
    return id;
  }

  /** Resumes a crawl or its unfinished recrawl, or starts the recrawl that `mode` names. */
  async run(id: string, given: GivenOptions, mode: RunMode): Promise<void> {
    // Outside the crawl's queue, where a download would hold up every list of crawls.
    if (given.encoder) {
      await this.view(id);
      await prepareEncoder(given.encoder, { notify: this.settings.log });
    }
    await this.#change(id, async (dir) => {
      const current = this.#runner.modeOf(id);
      if (current && !current.examplesOnly) {
        const changesTheRun = Object.keys(given).length > 0 || mode.recrawl || mode.retryFailed;
        if (changesTheRun) throw conflict("This crawl is running. Pause it first.");
        return;
      }
      await this.#admission.check(dir, given);
      await this.#runner.stop(id);
      await this.#runner.start(id, dir, given, { ...mode, recrawl: mode.recrawl ?? readRunState(dir).recrawl });
    });
  }

  /** Adds seeds and examples. A crawl that is not running learns from the examples, but only queues the seeds. */
  add(id: string, starts: Pick<GivenOptions, "seeds" | "examples">): Promise<void> {
    return this.#change(id, async (dir) => {
      await this.#admission.check(dir, starts);
      if (await this.#runner.add(id, starts)) return;
      if (starts.examples) await this.#runner.start(id, dir, starts, { examplesOnly: true });
      else await this.#runner.store(id, dir, starts);
    });
  }

  /** Takes a seed out. The crawl runs afterwards if it did before. */
  removeSeed(id: string, url: string): Promise<void> {
    return this.#change(id, (dir) => this.#interrupt(id, dir, () => removeSeed(dir, url)));
  }

  /** Replaces stored limits, at once. The crawl runs afterwards if it did before. */
  setLimits(id: string, limits: GivenOptions): Promise<void> {
    return this.#change(id, async (dir) => {
      await this.#admission.check(dir, limits);
      await this.#interrupt(id, dir, () => this.#runner.store(id, dir, limits));
    });
  }

  /** Ends the run, and leaves the crawl `paused`. No scheduled round begins until it runs again. */
  pause(id: string): Promise<void> {
    return this.#change(id, async (dir) => {
      const { shouldRun, schedule } = readRunState(dir);
      await this.#runner.stop(id);
      this.#runner.saveState(id, dir, { shouldRun: false, ...(shouldRun || schedule) && { isPaused: true } });
    });
  }

  /** Pauses the crawls that run here, so that no later server resumes them unasked. */
  async pauseAll(): Promise<void> {
    // A crawl may be about to begin.
    await this.#queue.settled();
    await Promise.all(this.#runner.ids.map((id) => this.pause(id)));
  }

  /** Ends the run, and leaves the crawl `done`. Its schedule goes on. */
  stop(id: string): Promise<void> {
    return this.#change(id, async (dir) => {
      await this.#runner.stop(id);
      this.#runner.saveState(id, dir, { shouldRun: false, isStopped: true, isPaused: false, recrawl: undefined });
    });
  }

  /** Ends the run, and deletes the crawl's files. */
  remove(id: string): Promise<void> {
    return this.#change(id, async (dir) => {
      await this.#runner.stop(id);
      await this.#folders.clear(dir);
      this.#runner.clearNotices(id);
      this.schedules.forget(id);
      this.#snapshots.delete(dir);
    });
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.schedules.stop();
    await Promise.all([this.#runner.close(), this.pages.settled()]);
    for (const held of [this.#queries, this.#exportReader, this.#statusReader, this.claim]) held[Symbol.dispose]();
  }

  #change(id: string, work: (dir: string) => Promise<void>): Promise<void> {
    return this.#queue.run(id, () => {
      const dir = this.#folders.dirOf(id);
      if (this.#runner.modeOf(id) || !isLocked(dir)) return work(dir);
      throw conflict("Another Godwit process runs this crawl, so here it can only be read.");
    });
  }

  /** Does `work` with the run ended, if there is one, and then lets that go on. */
  async #interrupt(id: string, dir: string, work: () => Promise<void>): Promise<void> {
    const mode = this.#runner.modeOf(id);
    await this.#runner.stop(id);
    try {
      await work();
    } finally {
      // The run may have ended by itself meanwhile.
      const goesOn = mode && (mode.examplesOnly || readRunState(dir).shouldRun);
      if (goesOn) await this.#runner.start(id, dir, {}, { ...mode, retryFailed: false });
    }
  }
}

function hostNameOf(seed: string): string {
  return domainToUnicode(new URL(parseSeed(seed)!.url).hostname);
}

function conflict(message: string): JobError {
  return new JobError(message, { code: "conflict" });
}
