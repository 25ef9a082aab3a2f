import { setTimeout as sleep } from "node:timers/promises";
import { encodePages } from "../../core/search/meaning.ts";
import { catchUp, compact } from "../../core/search/update.ts";
import { openForReading } from "../../core/store/folder.ts";
import { SearchIndex } from "../../core/store/search_index.ts";
import { loadEncode } from "./encode.ts";

const PROGRESS_MS = 10_000;

/** Indexes and encodes the pages of one crawl. It keeps the encoder from one update to the next. */
export class IndexWork implements AsyncDisposable {
  #encoder: Awaited<ReturnType<typeof loadEncode>> | undefined;

  constructor(private readonly notify: (message: string) => void) {}

  /** The last update of a run also drops outdated texts, and shows its progress. `isOver` is asked between steps. */
  async update(dir: string, isLast: boolean, isOver: () => boolean): Promise<void> {
    using store = await openForReading(dir);
    using index = SearchIndex.open(dir);
    const { textLog, plan } = store;
    const givesWay = (): Promise<boolean> => sleep(0).then(isOver);
    for (const steps of [catchUp(index, textLog), isLast ? compact(index, textLog) : []]) {
      for (const _ of steps) if (await givesWay()) return;
    }
    if (!plan.encoder || !textLog.countKept(index.vectors.last, textLog.last)) return;
    this.#encoder ??= await loadEncode(plan.encoder, this.notify);
    let saidAt = -Infinity;
    for await (const left of encodePages(index.vectors, textLog, this.#encoder.encode)) {
      if (await givesWay()) return;
      if (!isLast || left <= 0 || performance.now() - saidAt < PROGRESS_MS) continue;
      saidAt = performance.now();
      this.notify(`Encoding for search by meaning: ${left.toLocaleString("en")} pages to go.`);
    }
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#encoder?.[Symbol.asyncDispose]();
    this.#encoder = undefined;
  }
}
