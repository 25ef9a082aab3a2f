import { type ShardPlace, shardPlaceOf } from "../../../core/config/cluster.ts";
import type { Plan } from "../../../core/config/plan.ts";
import { JobError } from "../../../core/errors.ts";
import { shardCountsSchema } from "../../../core/store/shard_status.ts";
import { ShardOutboxTable, type ShardRecord } from "../../../core/store/shard_tables.ts";
import { readFolderStatus } from "../../../core/store/status.ts";
import type { Store } from "../../../core/store/store.ts";
import { now } from "../../../core/util/clock.ts";
import { termsOf } from "./admission.ts";
import { SCARCE_BUDGET } from "./grants.ts";
import type { Ledger, ShardState, Terms } from "./messages.ts";
import { Peers } from "./peers.ts";

/** The part of a shard's state that each step works out. */
export type StepResult = Pick<ShardState, "phase" | "saw" | "spent" | "reserved" | "offers" | "ending">;

const COUNTS_MS = 900;

/** A shard's side of its crawl: the state that its steps and its session with the broker share. */
export class Member {
  readonly place: ShardPlace;
  readonly terms: Terms;
  readonly maxPages: number;
  /** It is stored by `save`. */
  readonly record: ShardRecord;
  readonly peers: Peers;
  readonly outbox: ShardOutboxTable;
  /** The messages that wait for a step, and the acknowledgements of those that a step has applied. */
  readonly mail: { message: Uint8Array; ack(): void }[] = [];
  readonly acks: (() => void)[] = [];
  /** The grant that it asks for, in all. */
  wanted = 0;
  /** Missing before the first step. */
  result: StepResult | undefined;
  /** The last state that the broker has stored. */
  published: ShardState | undefined;
  /** Why the broker is out of reach, or null while the shard has a place on it. */
  problem: string | null = "it has not answered yet";
  /** Set once the record may differ from the store's, or the store may be closed. Nothing may be sent or saved then. */
  isAbandoned = false;
  #saved = "";
  #counts: { value: ShardState["counts"]; at: number } | undefined;

  constructor(private readonly store: Store, plan: Plan) {
    this.place = shardPlaceOf(plan.shard!);
    this.terms = termsOf(plan);
    this.maxPages = plan.maxPages;
    const each = <Item>(item: Item): Item[] => new Array(this.place.count).fill(item);
    this.record = store.settings.get("shard") ?? {
      ...{ folder: crypto.randomUUID(), folders: each(null), limit: { pages: plan.maxPages, version: 0 }, granted: 0 },
      ...{ round: 0, isRoundOver: false, sent: each(0), received: each(0), sharedThrough: 0 },
    };
    if (!this.record.joinedWith) this.record.limit.pages = plan.maxPages;
    this.peers = new Peers(this.place, store.settings.get("cluster")?.shards);
    this.outbox = new ShardOutboxTable(store.db);
    this.save();
  }

  /** Whether this run was given another `--max-pages` than the last, which then holds for all shards. */
  get asksForLimit(): boolean {
    return (this.record.joinedWith?.maxPages ?? this.maxPages) !== this.maxPages;
  }

  /** Whether other shards may be waiting for this one's news. */
  get isUrgent(): boolean {
    return this.result?.phase !== "busy" || this.result.saw.left < SCARCE_BUDGET;
  }

  /** All of its state but the counts. */
  get standing(): Omit<ShardState, "counts"> {
    const { folder, folders, round, sent, received } = this.record;
    return {
      ...this.result!,
      folder,
      folders: [...folders],
      round,
      sent: [...sent],
      received: [...received],
      run: "running",
    };
  }

  /** Its state. The counts of a busy shard may be a second old. */
  state(): ShardState {
    if (!this.#counts || now() - this.#counts.at > COUNTS_MS || this.result!.phase !== "busy") {
      this.#counts = { value: shardCountsSchema.parse(readFolderStatus(this.store, true)), at: now() };
    }
    return { ...this.standing, counts: this.#counts.value };
  }

  differsFrom({ counts: _, ...standing }: ShardState): boolean {
    return JSON.stringify(standing) !== JSON.stringify(this.standing);
  }

  /** Takes in another shard's state. Throws a `JobError` if that is not of the folder that has had its place. */
  hear(shard: number, state: ShardState, writtenAt: number): void {
    this.checkFolder(shard, state.folder);
    this.record.round = Math.max(this.record.round, state.round);
    this.peers.hear(shard, state, writtenAt);
  }

  /** Throws a `JobError` if a shard is not in the folder in which it was. */
  checkFolder(shard: number, folder: string): void {
    if ((this.record.folders[shard] ??= folder) === folder) return;
    throw new JobError(
      `Shard ${shard + 1} on the broker is not the folder that this crawl began with. Check the name in --cluster.`,
    );
  }

  noteLedger({ id, limit, granted }: Ledger): void {
    const { record } = this;
    if (limit.version >= record.limit.version) record.limit = limit;
    if (!record.ledger || !granted.includes(null)) record.ledger = id;
  }

  /** Call it once the ledger has this grant. */
  takeGrant(granted: number): void {
    this.record.granted = granted;
    this.record.joinedWith = { options: this.terms, maxPages: this.maxPages };
    this.save();
  }

  /** Throws if the run is over. Call it after any wait, before the record or the outbox is read. */
  checkInUse(): void {
    if (this.isAbandoned) throw new Error("the run has ended");
  }

  /** Runs before each write to the broker. Other shards act on that write, so no power cut may undo its cause. */
  sync(): void {
    this.checkInUse();
    this.store.db.sync();
  }

  /** Stores the record, if it has changed. */
  save(): void {
    this.checkInUse();
    const text = JSON.stringify(this.record);
    if (text !== this.#saved) this.store.settings.set("shard", this.record);
    this.#saved = text;
  }

  /** Stores what `status` shows of the other shards. */
  saveReport(): void {
    const { record: { limit }, place: { index }, peers, problem } = this;
    this.store.settings.set("cluster", { index, maxPages: limit.pages, shards: peers.reports, brokerProblem: problem });
  }
}
