import type { Plan } from "../../../core/config/plan.ts";
import type { Budget } from "../../../core/frontier/budget.ts";
import { SILENCE_MS } from "../../../core/store/shard_status.ts";
import type { Ending } from "../../../core/store/status.ts";
import type { Store } from "../../../core/store/store.ts";
import { now } from "../../../core/util/clock.ts";
import type { Job } from "../jobs/job.ts";
import type { RefetchJob } from "../jobs/refetch.ts";
import type { TrainingJob } from "../jobs/training.ts";
import { modeOf, type RunOptions } from "../run_config.ts";
import { isAmple, SCARCE_BUDGET, wantedGrant } from "./grants.ts";
import { applyItem, type InboxParts } from "./inbox.ts";
import { BrokerLink } from "./link.ts";
import { Member, type StepResult } from "./member.ts";
import { decoded, itemsOf, mailSchema, type ShardState } from "./messages.ts";
import { type OfferParts, type Offers, offersOf } from "./offers.ts";
import { PageSharing } from "./page_sharing.ts";
import { Router } from "./router.ts";
import { areAllIdle, wholeEnding } from "./termination.ts";

/** The coordinator's parts that a shard uses. */
export interface ShardParts extends Omit<InboxParts, "plan" | "sharing">, Omit<OfferParts, "store"> {
  budget: Budget;
  training: Pick<TrainingJob, "lacksModel">;
  refetch: Pick<RefetchJob, "reserved">;
}

const OFFERS_MS = 1000;
const REPORT_MS = 1000;

/**
 * Makes a coordinator one shard of a crawl. As a job, it holds the later jobs back until all shards are idle. A recrawl
 * or a run for examples has no link to the broker: what it finds for others waits in the outbox for the next crawl.
 */
export class Shard implements Job, AsyncDisposable {
  readonly router: Router;
  readonly sharing: PageSharing;
  readonly #member: Member;
  readonly #link: BrokerLink | undefined;
  #parts!: ShardParts & InboxParts & OfferParts;
  #isIdle = false;
  #offers: { value: Offers; at: number; spent: number } | undefined;
  #reportedAt = -Infinity;
  #missing = { numbers: "", warnAt: Infinity };
  /** What the others are told when the run has ended. */
  #lastState: ShardState | undefined;

  private constructor(
    private readonly store: Store,
    private readonly plan: Plan,
    private readonly options: RunOptions & { signal?: AbortSignal },
  ) {
    const member = this.#member = new Member(store, plan);
    const { place, outbox, record } = member;
    const usesEvidence = plan.strategy !== "breadth-first" || options.strategy !== undefined;
    this.router = new Router(place, outbox, record.sent, usesEvidence);
    this.sharing = new PageSharing(store, this.router, record);
    if (modeOf(options) !== "crawl") return;
    if (record.isRoundOver) Object.assign(record, { round: record.round + 1, isRoundOver: false });
    this.#link = new BrokerLink(plan, member, options);
  }

  /** Joins the crawl that the plan names. Throws a `UserError` if this shard is refused. */
  static async open(store: Store, plan: Plan, options: RunOptions & { signal?: AbortSignal }): Promise<Shard> {
    const shard = new Shard(store, plan, options);
    await shard.#link?.started;
    return shard;
  }

  /** Call it before the first step. */
  attach(parts: ShardParts): void {
    this.#parts = { ...parts, store: this.store, plan: this.plan, sharing: this.sharing };
    this.#updateBudget();
  }

  /** Takes in the other shards' news. Call it in each step, before the scheduler. */
  receive(): void {
    const { mail, acks, record } = this.#member;
    if (this.#link?.failure) throw this.#link.failure;
    this.#updateBudget();
    // Evidence cannot be stored before there is a model to rank it.
    for (const { message, ack } of this.#parts.training.lacksModel ? [] : mail.splice(0)) {
      const { from, folder, first, batches } = decoded(mailSchema, message);
      acks.push(ack);
      this.#member.checkFolder(from, folder);
      // After a gap, the sender starts again from the first batch that is missing.
      if (first > record.received[from] + 1) continue;
      for (const batch of batches.slice(record.received[from] + 1 - first)) {
        for (const item of itemsOf(batch)) applyItem(item, this.#parts);
        record.received[from]++;
      }
      this.#parts.frontier.trim();
    }
  }

  run(isIdle: boolean): boolean {
    const { peers, record } = this.#member;
    this.#isIdle = isIdle;
    if (!this.#link) return true;
    if (this.plan.topics.length) {
      this.sharing.share(this.store.counters.get("pages") + peers.sum(({ counts }) => counts.pages));
    }
    this.router.flush();
    if (!isIdle) return false;
    return areAllIdle(
      this.#statesWith({ ...this.#member.standing, ...this.#budgetState, phase: "idle" }),
      record.limit.pages,
    );
  }

  /** Takes how this shard alone would end, if it would. Returns an ending once all shards would. */
  conclude(own: Ending | undefined, isStalled: boolean): Ending | undefined {
    const member = this.#member;
    if (!this.#link || own?.reason === "no-agent") return own;
    this.router.flush();
    const offers = isStalled ? [] : this.#currentOffers();
    const phase = own ? "done" : this.#isIdle ? "idle" : "busy";
    member.result = { ...this.#budgetState, phase, offers, ending: own ?? null };
    if (member.problem === null) this.#askForBudget(offers);
    // The others must be able to see what this shard has seen.
    if (!own || !member.published || member.differsFrom(member.published)) return undefined;
    const states = this.#statesWith(member.published);
    if (!states.every((state) => state?.phase === "done") || !areAllIdle(states, member.record.limit.pages)) return;
    member.record.isRoundOver = true;
    return wholeEnding(own, states.map((state) => state!.ending));
  }

  end(ending: Ending): void {
    const member = this.#member;
    if (this.#link && member.result) {
      const { spent } = this.#parts.budget;
      member.wanted = member.record.granted = spent;
      this.#lastState = member.record.isRoundOver
        ? { ...member.state(), run: "finished" }
        : { ...member.state(), run: "left", phase: "busy", offers: [], spent, ending };
    }
    if (this.#link && member.record.isRoundOver) member.peers.noteEnd(ending);
    if (this.#link) member.saveReport();
  }

  /** Stores what the step has changed. Call it last in each step's transaction. */
  flush(): void {
    const { peers, outbox, place } = this.#member;
    this.router.flush();
    this.#member.save();
    if (!this.#link || now() - this.#reportedAt < REPORT_MS) return;
    this.#reportedAt = now();
    this.#member.saveReport();
    peers.states.forEach((state, shard) => state && outbox.removeThrough(shard, state.received[place.index]));
    this.#warnOfMissingShards();
  }

  /** Call it after each commit. */
  committed(): void {
    this.#link?.wake();
  }

  /** Call it if a step has failed. What this object holds is then not what the store does, so none of it may leave. */
  abandon(): void {
    this.#member.isAbandoned = true;
    this.#lastState = undefined;
    this.#link?.close();
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#link?.close(this.#lastState);
    this.#member.isAbandoned = true;
  }

  get #budgetState(): Pick<StepResult, "saw" | "spent" | "reserved"> {
    const { budget, refetch: { reserved } } = this.#parts;
    return { saw: { left: budget.left, reserved }, spent: budget.spent, reserved: reserved - budget.reservedElsewhere };
  }

  #statesWith<Own>(own: Own): (Own | ShardState | undefined)[] {
    const { peers, place } = this.#member;
    return peers.states.map((state, shard) => shard === place.index ? own : state);
  }

  #updateBudget(): void {
    const { peers, place, record: { limit, granted } } = this.#member;
    this.#parts.budget.share({
      shards: place.count,
      limit: limit.pages,
      granted,
      spentElsewhere: peers.sum(({ spent }) => spent),
      reservedElsewhere: peers.sum(({ reserved }) => reserved),
    });
  }

  #currentOffers(): Offers {
    const { left, spent } = this.#parts.budget;
    if (isAmple(left, this.store.counters.queuedPages + this.#member.peers.sum(({ counts }) => counts.queued))) {
      return [];
    }
    const isScarce = left < SCARCE_BUDGET;
    const { at = -Infinity, spent: spentThen } = this.#offers ?? {};
    const maxAge = !isScarce ? OFFERS_MS : spent === spentThen ? OFFERS_MS / 12 : OFFERS_MS / 50;
    if (now() - at >= maxAge) this.#offers = { value: offersOf(this.#parts, isScarce), at: now(), spent };
    return this.#offers!.value;
  }

  /** It asks for more at half of what it should hold, and gives back at twice that, so that the ledger rests. */
  #askForBudget(offers: Offers): void {
    const member = this.#member;
    const { peers, record, place } = member;
    const { left, spent } = this.#parts.budget;
    const others = peers.indexes.filter((shard) => peers.isRunning(shard)).map((shard) => peers.states[shard]!.offers);
    const due = wantedGrant(offers, others, left, place.count);
    const held = record.granted - spent;
    if (held > 2 * due) record.granted = spent + due;
    member.wanted = 2 * held < due ? spent + due : record.granted;
  }

  /** After a long step of its own, all others look silent to a shard. So it waits before it speaks. */
  #warnOfMissingShards(): void {
    const { peers, problem } = this.#member;
    const absent = problem === null ? peers.indexes.filter((shard) => !peers.isRunning(shard)) : [];
    const numbers = absent.map((shard) => shard + 1).join(", ");
    if (numbers !== this.#missing.numbers) this.#missing = { numbers, warnAt: now() + SILENCE_MS };
    if (!numbers || now() < this.#missing.warnAt) return;
    this.#missing.warnAt = Infinity;
    const shards = absent.length > 1 ? `Shards ${numbers} are` : `Shard ${numbers} is`;
    this.options.notify(`${shards} not running. The crawl goes on, but ends only when all shards have run to its end.`);
  }
}
