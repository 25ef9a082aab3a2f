import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { GivenOptions } from "../../core/config/options.ts";
import { checkExamples, makePlan } from "../../core/config/plan.ts";
import { readSecrets } from "../../core/config/secrets.ts";
import { fieldError, JobError, messageOf } from "../../core/errors.ts";
import { parseSeed } from "../../core/input/seed.ts";
import { isLocked, lockFolder } from "../../core/store/lock.ts";
import { explainStorageError } from "../../core/store/storage_errors.ts";
import type { QueryArguments, QueryName, QueryResult } from "../queries.ts";
import type { StreamedExport } from "../reader/export_stream.ts";
import { QueryPool } from "../reader/query_pool.ts";
import { ReaderThread } from "../reader/reader_thread.ts";
import type { CrawlView } from "../schemas/crawl.ts";
import type { Schedule } from "../schemas/requests.ts";
import { prepareEncoder } from "../encoder.ts";
import { preparePackages } from "../packages.ts";
import { FeedKeys } from "./feed_keys.ts";
import { Folders } from "./folders.ts";
import { KeyedQueue } from "./keyed_queue.ts";
import { PageFetcher } from "./page_fetcher.ts";
import { checkNoNewOrigins, checkNoPrivateAddress, checkSeedUrls } from "./policy.ts";
import { readRunState, updateRunState } from "./run_state.ts";
import { type ManagerSettings, type RunMode, Runner } from "./runner.ts";
import { Scheduler, type ScheduleState } from "./scheduler.ts";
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
  readonly #folders: Folders;
  readonly #runner: Runner;
  readonly #queue = new KeyedQueue();
  // Status, exports and record queries each have their own reader, so that none waits behind another.
  readonly #statusReader = new ReaderThread();
  readonly #exportReader = new ReaderThread();
  readonly #queries = new QueryPool();
  readonly #snapshots = new SnapshotCache(this.#statusReader);
  readonly #scheduler = new Scheduler({
    scheduledIds: () => this.#folders.ids.filter((id) => readRunState(this.#folders.dirOf(id)).schedule),
    startIfDue: (id) => this.#queue.run(id, () => this.#startRoundIfDue(id)),
    log: (message) => this.settings.log(message),
  });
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
    this.#scheduler.start();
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
      const scheduleAfter = (roundStartedAt?: number): CrawlView["schedule"] => {
        const state = this.#scheduleState(id, dir);
        return state ? this.#scheduler.viewOf(id, { ...state, roundStartedAt }) : null;
      };
      try {
        const snapshot = await this.#snapshots.get(dir, mode !== undefined || isLocked(dir));
        const schedule = scheduleAfter(snapshot.roundStartedAt);
        return viewOf({ id, dir, mode, notices, schedule }, snapshot, readRunState(dir));
      } catch (error) {
        return unreadableView({ id, dir, notices, schedule: scheduleAfter() }, error);
      }
    });
  }

  /** Starts a new crawl, and returns its id: by default a name from its topic or first seed. */
  async create(given: GivenOptions, wantedId?: string): Promise<string> {
    const { topics, searxng, documents } = makePlan(given);
    if (!given.seeds?.length && !(searxng && topics.length)) {
      throw fieldError("seeds", "give at least one URL to start from");
    }
    checkSeedUrls(given);
    if (!this.settings.allowPrivate) await checkNoPrivateAddress(given);
    await preparePackages({ topics, documents }, { notify: this.settings.log });
    await prepareEncoder(given.encoder, { notify: this.settings.log });
    const id = wantedId ?? this.#folders.freeId(topics[0]?.name ?? new URL(parseSeed(given.seeds![0])!.url).hostname);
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
      await this.#checkAllowed(dir, given);
      await this.#runner.stop(id);
      await this.#runner.start(id, dir, given, { ...mode, recrawl: mode.recrawl ?? readRunState(dir).recrawl });
    });
  }

  /** Adds seeds and examples. A crawl that is not running learns from the examples, but only queues the seeds. */
  add(id: string, starts: Pick<GivenOptions, "seeds" | "examples">): Promise<void> {
    return this.#change(id, async (dir) => {
      await this.#checkAllowed(dir, starts);
      if (!await this.#runner.add(id, starts)) await this.#runner.start(id, dir, starts, { examplesOnly: true });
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

  /** Replaces the schedule. If a round is due by the new one, it has begun when this resolves. */
  async setSchedule(id: string, schedule: Schedule): Promise<void> {
    await this.#queue.run(id, async () => {
      const dir = this.#folders.dirOf(id);
      await this.#checkAllowed(dir, {});
      updateRunState(dir, { schedule });
      this.#scheduler.forget(id);
    });
    await this.#scheduler.check(id);
  }

  /** A round under way goes on. */
  clearSchedule(id: string): Promise<void> {
    return this.#queue.run(id, () => Promise.resolve(updateRunState(this.#folders.dirOf(id), { schedule: undefined })));
  }

  /** Ends the run, and deletes the crawl's files. */
  remove(id: string): Promise<void> {
    return this.#change(id, async (dir) => {
      await this.#runner.stop(id);
      await this.#folders.clear(dir);
      this.#runner.clearNotices(id);
      this.#scheduler.forget(id);
      this.#snapshots.delete(dir);
    });
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#scheduler.stop();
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

  #scheduleState(id: string, dir: string): ScheduleState | undefined {
    const { schedule, isPaused, error } = readRunState(dir);
    if (!schedule) return undefined;
    const waitsFor = isPaused ? "resume" : this.#runner.modeOf(id) ? "run" : isLocked(dir) ? "lock" : null;
    return { schedule, waitsFor, runError: error };
  }

  async #startRoundIfDue(id: string): Promise<void> {
    if (!this.#folders.has(id)) return;
    const dir = this.#folders.dirOf(id);
    const state = this.#scheduleState(id, dir);
    if (!state || state.waitsFor || !this.#scheduler.isDue(id, state)) return;
    const { every: _, ...recrawl } = state.schedule;
    try {
      const { roundStartedAt } = await this.#snapshots.get(dir, false);
      if (!this.#scheduler.isDue(id, { ...state, roundStartedAt })) return;
      await this.#checkAllowed(dir, {});
      await this.#runner.start(id, dir, {}, { recrawl });
      this.#scheduler.recordAttempt(id);
    } catch (error) {
      // Another process took the folder meanwhile, so the round waits for that.
      if (isLocked(dir)) return;
      this.#scheduler.recordAttempt(id, messageOf(error));
      this.#runner.notify(id, `error: A scheduled round could not begin: ${messageOf(error)}`);
    }
  }

  /** The stored options count too: the command line, or a server with other flags, may have made the crawl. */
  async #checkAllowed(dir: string, given: GivenOptions): Promise<void> {
    const { plan, seedOrigins } = await this.#statusReader.run({ dir, name: "planAndSeeds", args: [] });
    const secrets = readSecrets(dir);
    checkSeedUrls(given);
    checkExamples(given.examples ?? [], plan.topics);
    if (plan.workers === 0 && this.settings.workers !== 0) {
      throw conflict("This crawl leaves all fetching to remote agents. Start the server with --workers 0.");
    }
    if (secrets.header.length) checkNoNewOrigins(given, seedOrigins);
    if (this.settings.allowPrivate) return;
    await checkNoPrivateAddress(given);
    await checkNoPrivateAddress({ ...plan, ...secrets, seeds: seedOrigins });
  }
}

function conflict(message: string): JobError {
  return new JobError(message, { code: "conflict" });
}
