import { counterOf, type Counters } from "../store/counters.ts";
import type { OriginQueue, UrlTable } from "../store/urls.ts";
import { originOf } from "../url/normalize.ts";
import type { CrawlUrl, UrlKind, UrlState } from "./crawl_url.ts";
import { QueueHeads } from "./queue_heads.ts";

/** How many entries stay in memory, so that the links of a site's menu cost no query. */
const CACHE_SIZE = 30_000;
const SCAN_BATCH = 2000;

/** The fields of a URL that change as it is crawled. */
export type UrlChanges = Partial<Omit<CrawlUrl, "id" | "url" | "kind" | "origin">>;

/** The frontier as every part but `UrlStates` sees it. */
export type ReadonlyFrontier = Omit<Frontier, "add" | "update">;

/**
 * Every URL that the crawl has seen, and the queues of those that wait. It lives on disk, behind a cache in which
 * one URL is always one object. Changes reach the disk at `flush`.
 */
export class Frontier {
  readonly heads = new QueueHeads();
  #recent = new Map<string, CrawlUrl>();
  #older = new Map<string, CrawlUrl>();
  readonly #leased = new Map<string, CrawlUrl>();
  readonly #unsaved = new Set<CrawlUrl>();
  #lastId: number;
  #lastSavedId: number;

  constructor(private readonly table: UrlTable, private readonly counters: Counters) {
    this.#lastId = this.#lastSavedId = table.lastId;
    for (const originQueue of table.originQueues()) this.heads.raise(originQueue);
  }

  get lastId(): number {
    return this.#lastId;
  }

  find(url: string, kind: UrlKind = "page"): CrawlUrl | undefined {
    const cached = this.#cached(keyOf({ url, kind }));
    if (cached) return cached;
    const row = this.table.find(url, kind);
    return row && this.#remember(row);
  }

  /** Records a URL that `find` does not know. */
  add(url: string, kind: UrlKind, fields: UrlChanges): CrawlUrl {
    const entry: CrawlUrl = {
      id: ++this.#lastId,
      url,
      kind,
      origin: originOf(url),
      state: "queued",
      depth: 0,
      queue: 0,
      priority: 0,
      evidence: null,
      hops: 0,
      tries: 0,
      guessed: 0,
      reason: null,
      detail: null,
      ...fields,
    };
    this.counters.add(counterOf(entry));
    this.#unsaved.add(entry);
    return this.#remember(entry);
  }

  update(entry: CrawlUrl, changes: UrlChanges): void {
    const before = counterOf(entry);
    const after = counterOf(Object.assign(entry, changes));
    this.#unsaved.add(entry);
    if (before === after) return;
    this.counters.add(before, -1);
    this.counters.add(after);
    if (entry.state === "leased") this.#leased.set(keyOf(entry), entry);
    else if (this.#leased.delete(keyOf(entry))) this.#remember(entry);
  }

  flush(): void {
    for (const entry of this.#unsaved) {
      if (entry.id > this.#lastSavedId) this.table.insert(entry);
      else this.table.update(entry);
      if (entry.state === "queued") this.heads.raise(entry);
    }
    this.#unsaved.clear();
    this.#lastSavedId = this.#lastId;
  }

  /** Flushes, and evicts old entries from the cache. Only a leased entry may be held across this call. */
  trim(): void {
    this.flush();
    if (this.#recent.size < CACHE_SIZE / 2) return;
    this.#older = this.#recent;
    this.#recent = new Map();
  }

  best(originQueue: OriginQueue, limit: number): CrawlUrl[] {
    return this.#read(() => this.table.best(originQueue, limit));
  }

  priorityAt(originQueue: OriginQueue, ahead: number): number | undefined {
    this.flush();
    return this.table.priorityAt(originQueue, ahead);
  }

  /** The origins that have URLs skipped as out of scope. It scans all skipped URLs. */
  originsOutOfScope(): string[] {
    this.flush();
    return this.table.originsOutOfScope();
  }

  skippedOn(origin: string): CrawlUrl[] {
    return this.#read(() => this.table.skippedOn(origin));
  }

  /** The queued entries among the `span` ids that follow `after`. */
  queuedAfter(after: number, span: number): CrawlUrl[] {
    return this.#read(() => this.table.inState("queued", after, after + span, span));
  }

  /** Visits every entry that is in a state, in flat memory. */
  forEachIn(state: UrlState, visit: (entry: CrawlUrl) => void): void {
    for (let after = 0;;) {
      const batch = this.#read(() => this.table.inState(state, after, this.#lastId, SCAN_BATCH));
      if (!batch.length) return;
      batch.forEach(visit);
      after = batch.at(-1)!.id;
      this.trim();
    }
  }

  #read(query: () => CrawlUrl[]): CrawlUrl[] {
    this.flush();
    return query().map((row) => this.#cached(keyOf(row)) ?? this.#remember(row));
  }

  #cached(key: string): CrawlUrl | undefined {
    const recent = this.#recent.get(key);
    if (recent) return recent;
    const entry = this.#older.get(key) ?? this.#leased.get(key);
    return entry && this.#remember(entry);
  }

  #remember(entry: CrawlUrl): CrawlUrl {
    this.#recent.set(keyOf(entry), entry);
    return entry;
  }
}

function keyOf({ url, kind }: Pick<CrawlUrl, "url" | "kind">): string {
  return kind === "page" ? url : `${kind} ${url}`;
}
