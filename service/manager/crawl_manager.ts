import { join } from "node:path";
import { JobError, messageOf } from "../../core/errors.ts";
import { parseSeed } from "../../core/input/seed.ts";
import type { GivenOptions } from "../../core/config/options.ts";
import { checkExamples, makePlan } from "../../core/config/plan.ts";
import { readSecrets } from "../../core/config/secrets.ts";
import { isLocked, lockFolder } from "../../core/store/lock.ts";
import { explainStorageError } from "../../core/store/storage_errors.ts";
import { Problem } from "../../server/problem.ts";
import type { StreamedExport } from "../reader/export_stream.ts";
import { type Ask, Reader } from "../reader/reader_thread.ts";
import type { CrawlView } from "../schemas/crawl.ts";
import { Folders } from "./folders.ts";
import { readRunState } from "./run_state.ts";
import { checkNoNewOrigins, checkNoPrivateAddress, checkSeedUrls } from "./policy.ts";
import { type RunMode, Runner, type ServerSettings } from "./runner.ts";
import { KeyedQueue } from "./keyed_queue.ts";
import { unreadableView, viewOf } from "./view.ts";

const WORKERS_FOLDER = ".server";

/** The crawls in and under one folder, and all that the API can do to them. */
export class CrawlManager implements AsyncDisposable {
  readonly #folders: Folders;
  readonly #runner: Runner;
  readonly #reader = new Reader();
  readonly #queue = new KeyedQueue();

  static async open(root: string, settings: ServerSettings): Promise<CrawlManager> {
    const workersDir = join(root, WORKERS_FOLDER);
    try {
      Deno.mkdirSync(workersDir, { recursive: true });
      if (isLocked(workersDir)) throw new JobError(`Another Godwit server has ${root}. Stop it, or use another --dir.`);
      return new CrawlManager(root, settings, await lockFolder(workersDir));
    } catch (error) {
      throw explainStorageError(error, root);
    }
  }

  private constructor(root: string, private readonly settings: ServerSettings, private readonly lock: Disposable) {
    this.#folders = new Folders(root);
    this.#runner = new Runner(join(root, WORKERS_FOLDER), settings);
  }

  /** Starts again what was running when the last server ended. */
  resumeAll(): void {
    for (const id of this.#folders.ids) {
      const dir = this.#folders.dirOf(id);
      const { shouldRun } = readRunState(dir);
      if (!shouldRun || isLocked(dir)) continue;
      this.run(id, {}, {}).catch((error) => {
        this.settings.log(`${id}: error: ${messageOf(error)}`);
        this.#runner.note(id, dir, { shouldRun: false, error: messageOf(error) });
      });
    }
  }

  read(id: string): Ask {
    return this.#reader.at(this.#folders.dirOf(id));
  }

  export(id: string, request: StreamedExport): Promise<ReadableStream<Uint8Array>> {
    return this.read(id)("export", this.#folders.dirOf(id), request);
  }

  async list(ids: string[] = this.#folders.ids): Promise<CrawlView[]> {
    const views = await Promise.allSettled(ids.map((id) => this.view(id)));
    // One may have been deleted meanwhile.
    return views.flatMap((view) => view.status === "fulfilled" ? view.value : []);
  }

  view(id: string): Promise<CrawlView> {
    return this.#queue.take(id, async () => {
      const dir = this.#folders.dirOf(id);
      const mode = this.#runner.modeOf(id);
      const notices = this.#runner.noticesOf(id);
      try {
        const snapshot = await this.#reader.at(dir)("snapshot", mode !== undefined || isLocked(dir));
        return viewOf({ id, dir, mode, notices }, snapshot, readRunState(dir));
      } catch (error) {
        return unreadableView({ id, dir, notices }, error);
      }
    });
  }

  async create(given: GivenOptions, wantedId?: string): Promise<string> {
    const { topics, searxng } = makePlan(given);
    if (!given.seeds?.length && !(searxng && topics.length)) {
      throw Problem.inField("seeds", "give at least one URL to start from");
    }
    checkSeedUrls(given);
    if (!this.settings.allowPrivate) await checkNoPrivateAddress(given);
    const id = wantedId ?? this.#folders.freeId(topics[0]?.name ?? new URL(parseSeed(given.seeds![0])!.url).hostname);
    const dir = this.#folders.make(id);
    await this.#queue.take(id, () =>
      this.#runner.start(id, dir, given, {}).catch(async (error) => {
        await this.#folders.clear(dir);
        throw error;
      }));
    return id;
  }

  /** Resumes a crawl, or its unfinished round of revisits, or starts the round that `mode` names. */
  run(id: string, given: GivenOptions, mode: RunMode): Promise<void> {
    return this.#change(id, async (dir) => {
      const current = this.#runner.modeOf(id);
      if (current && !current.examplesOnly) {
        const asksForMore = Object.keys(given).length > 0 || mode.recrawl || mode.retryFailed;
        if (asksForMore) throw new Problem(409, "This crawl is running. Pause it first.");
        return;
      }
      await this.#admit(id, given);
      await this.#runner.stop(id);
      await this.#runner.start(id, dir, given, { ...mode, recrawl: mode.recrawl ?? readRunState(dir).recrawl });
    });
  }

  /** A crawl that is not running learns from the examples and queues the seeds, but does not go on. */
  add(id: string, starts: Pick<GivenOptions, "seeds" | "examples">): Promise<void> {
    return this.#change(id, async (dir) => {
      await this.#admit(id, starts);
      if (!await this.#runner.feed(id, starts)) await this.#runner.start(id, dir, starts, { examplesOnly: true });
    });
  }

  /** With `forGood`, the crawl is then done, and otherwise paused. */
  halt(id: string, forGood: boolean): Promise<void> {
    return this.#change(id, async (dir) => {
      await this.#runner.stop(id);
      this.#runner.note(id, dir, { shouldRun: false, ...forGood && { isStopped: true, recrawl: undefined } });
    });
  }

  remove(id: string): Promise<void> {
    return this.#change(id, async (dir) => {
      await this.#runner.stop(id);
      await this.#folders.clear(dir);
      this.#runner.forget(id);
    });
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#runner.close();
    this.#reader.close();
    this.lock[Symbol.dispose]();
  }

  #change(id: string, work: (dir: string) => Promise<void>): Promise<void> {
    return this.#queue.take(id, () => {
      const dir = this.#folders.dirOf(id);
      if (this.#runner.modeOf(id) || !isLocked(dir)) return work(dir);
      throw new Problem(409, "Another Godwit process runs this crawl, so here it can only be read.");
    });
  }

  /** The stored options count too: the command line, or a server with other flags, may have made the crawl. */
  async #admit(id: string, given: GivenOptions): Promise<void> {
    const { plan, seedOrigins } = await this.read(id)("charter");
    const secrets = readSecrets(this.#folders.dirOf(id));
    checkSeedUrls(given);
    checkExamples(given.examples ?? [], plan.topics);
    if (plan.workers === 0 && this.settings.workers !== 0) {
      throw new Problem(409, "This crawl leaves all fetching to remote agents. Start the server with --workers 0.");
    }
    if (secrets.header.length) checkNoNewOrigins(given, seedOrigins);
    if (this.settings.allowPrivate) return;
    await checkNoPrivateAddress(given);
    await checkNoPrivateAddress({ ...plan, ...secrets, seeds: seedOrigins });
  }
}
