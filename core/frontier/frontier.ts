import type { Tally } from "../store/tally.ts";
import type { QueueName, UrlTable } from "../store/urls.ts";
import { originOf } from "../url/normalize.ts";
import { type Entry, tallyName, type UrlKind, type UrlState } from "./entry.ts";
import { QueueHeads } from "./queue_heads.ts";

/** How many entries stay in memory, so that the links of a site's menu cost no query. */
const CACHE_SIZE = 30_000;
const SCAN_BATCH = 2000;

export type Changes = Partial<Omit<Entry, "id" | "url" | "kind" | "origin">>;

/**
 * Every URL that the crawl has seen, and the queues of those that wait. It lives on disk, behind a cache in which
 * one URL is always one object. Changes reach the disk at `flush`.
 */
export class Frontier {
  readonly heads = new QueueHeads();
  #recent = new Map<string, Entry>();
  #older = new Map<string, Entry>();
  readonly #leased = new Map<string, Entry>();
  readonly #unsaved = new Set<Entry>();
  #lastId: number;
  #lastSavedId: number;

  constructor(private readonly table: UrlTable, private readonly tally: Tally) {
    this.#lastId = this.#lastSavedId = table.lastId;
    for (const queue of table.queues()) this.heads.raise(queue);
  }

  get lastId(): number {
    return this.#lastId;
  }

  find(url: string, kind: UrlKind = "page"): Entry | undefined {
    const cached = this.#cached(keyOf({ url, kind }));
    if (cached) return cached;
    const row = this.table.find(url, kind);
    return row && this.#remember(row);
  }

  /** Records a URL that `find` does not know. */
  add(url: string, kind: UrlKind, fields: Changes): Entry {
    const entry: Entry = {
      id: ++this.#lastId,
      url,
      kind,
      origin: originOf(url),
      state: "queued",
      depth: 0,
      lane: 0,
      priority: 0,
      evidence: null,
      hops: 0,
      tries: 0,
      guessed: 0,
      reason: null,
      detail: null,
      ...fields,
    };
    this.tally.add(tallyName(entry));
    this.#unsaved.add(entry);
    return this.#remember(entry);
  }

  update(entry: Entry, changes: Changes): void {
    const before = tallyName(entry), after = tallyName(Object.assign(entry, changes));
    this.#unsaved.add(entry);
    if (before === after) return;
    this.tally.add(before, -1);
    this.tally.add(after);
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

  /** Flushes and lets old entries go. Only a leased entry may be held across this call. */
  trim(): void {
    this.flush();
    if (this.#recent.size < CACHE_SIZE / 2) return;
    this.#older = this.#recent;
    this.#recent = new Map();
  }

  best(queue: QueueName, limit: number): Entry[] {
    return this.#read(() => this.table.best(queue, limit));
  }

  priorityAt(queue: QueueName, ahead: number): number | undefined {
    this.flush();
    return this.table.priorityAt(queue, ahead);
  }

  skippedOn(origin: string): Entry[] {
    return this.#read(() => this.table.skippedOn(origin));
  }

  /** The queued entries among the `span` ids that follow `after`. */
  queuedAfter(after: number, span: number): Entry[] {
    return this.#read(() => this.table.inState("queued", after, after + span, span));
  }

  /** Visits every entry that is in a state, in flat memory. */
  forEachIn(state: UrlState, visit: (entry: Entry) => void): void {
    for (let after = 0;;) {
      const batch = this.#read(() => this.table.inState(state, after, this.#lastId, SCAN_BATCH));
      if (!batch.length) return;
      batch.forEach(visit);
      after = batch.at(-1)!.id;
      this.trim();
    }
  }

  #read(query: () => Entry[]): Entry[] {
    this.flush();
    return query().map((row) => this.#cached(keyOf(row)) ?? this.#remember(row));
  }

  #cached(key: string): Entry | undefined {
    const recent = this.#recent.get(key);
    if (recent) return recent;
    const entry = this.#older.get(key) ?? this.#leased.get(key);
    return entry && this.#remember(entry);
  }

  #remember(entry: Entry): Entry {
    this.#recent.set(keyOf(entry), entry);
    return entry;
  }
}

function keyOf({ url, kind }: Pick<Entry, "url" | "kind">): string {
  return kind === "page" ? url : `${kind} ${url}`;
}
