import { now } from "../../../core/util/clock.ts";
import { byPriority } from "../../../core/frontier/by_priority.ts";
import { type CrawlUrl, QUEUES } from "../../../core/frontier/crawl_url.ts";
import { fairShare } from "../../../core/frontier/fair_share.ts";
import { maxOutstanding } from "../../../ml/learner/pacing.ts";
import type { LeaseTable } from "./leases.ts";
import type { Ledger } from "../ledger.ts";
import type { Sitemaps } from "../discovery/sitemaps.ts";
import type { BlockedHosts } from "./blocked_hosts.ts";
import type { LeaseBatch } from "./batch.ts";
import type { TrainingJob } from "../jobs/training.ts";

/** URLs that may be outstanding for each request that may be under way. */
const OUTSTANDING_PER_SLOT = 32;
const LISTS_AT_ONCE = 4;
/** What a page will teach is waited for this long, so that a few slow hosts cannot hold up the rest. */
const AWAITED_MS = 3000;
/** With more budget than this left, nearly any URL's turn will come, and none is held back for a better one. */
const CHOOSY_BUDGET = 20_000;

/** Chooses the URLs of each round: first those that are paid for, then sitemaps, seeds, and the best links. */
export class Scheduler {
  constructor(
    private readonly ledger: Ledger,
    private readonly leases: LeaseTable,
    private readonly sitemaps: Sitemaps,
    private readonly training: TrainingJob,
    private readonly obstacles: BlockedHosts,
  ) {}

  /** The lanes from which URLs are still to be fetched, sooner or later. All others wait for the examples. */
  get openQueues(): number[] {
    const { frontier, budget, mode, examplesLeft } = this.ledger;
    return frontier.heads.queues.filter((queue) => {
      if (queue === QUEUES.paid) return true;
      if (mode !== "crawl") return mode === "recrawl" && queue === QUEUES.revisits;
      if (examplesLeft) return false;
      return queue === QUEUES.lists
        ? this.sitemaps.areWanted
        : (queue >= 0 || queue === QUEUES.seeds) && budget.left > 0;
    });
  }

  fill(round: LeaseBatch): void {
    const { budget, store, examplesLeft, mode } = this.ledger;
    if (this.training.lacksModel) return;
    this.#grantFrom(round, QUEUES.paid, Infinity);
    if (mode === "recrawl") this.#grantFrom(round, QUEUES.revisits, Infinity);
    if (mode !== "crawl" || examplesLeft || this.training.lacksExamples) return;
    if (this.sitemaps.areWanted) {
      this.#grantFrom(round, QUEUES.lists, LISTS_AT_ONCE - store.counters.get("list:leased"));
    }
    this.#grantFrom(round, QUEUES.seeds, budget.left);
    if (!this.ledger.isFocused || !this.training.holdsGrants) this.#grantLinks(round);
  }

  get #room(): number {
    return Math.max(OUTSTANDING_PER_SLOT * this.ledger.plan.concurrency, 256) - this.leases.outstanding;
  }

  #grantFrom(round: LeaseBatch, queue: number, most: number): void {
    const wanted = Math.min(most, this.#room);
    if (wanted > 0) {
      byPriority(this.ledger.frontier, queue, round.hasRoom).take(wanted).forEach((entry) => round.grant(entry));
    }
  }

  /** The topics take turns: the one that has had least of the budget goes next. */
  #grantLinks(round: LeaseBatch): void {
    const { frontier, budget, store: { counters }, isFocused } = this.ledger;
    const awaited = this.leases.outstandingSince(now() - AWAITED_MS);
    const window = isFocused ? maxOutstanding(counters.get("pages"), budget.limit) - awaited : Infinity;
    const wanted = Math.min(this.#room, window, budget.left - this.#seedsToCome());
    if (wanted <= 0) return;
    frontier.flush();
    const topics = frontier.heads.queues.filter((queue) => queue >= 0);
    const queues = new Map(topics.map((queue) => [queue, this.#worthwhile(round, queue)]));
    for (const entry of fairShare(queues, (queue) => budget.spentOn(queue)).take(wanted)) round.grant(entry);
  }

  /**
   * A lane's URLs, best first. While the best origin is busy, others may fill in, but not with URLs so poor that the
   * budget would never have reached them.
   */
  *#worthwhile(round: LeaseBatch, queue: number): Generator<CrawlUrl> {
    const { frontier, budget, isFocused } = this.ledger;
    if (isFocused && budget.left >= CHOOSY_BUDGET) return yield* byPriority(frontier, queue, round.hasRoom, true);
    const heads = isFocused ? frontier.heads.of(queue) : [];
    const best = heads.length > 1 ? heads.reduce((a, b) => b.priority > a.priority ? b : a) : undefined;
    let floor: number | undefined;
    for (const entry of byPriority(frontier, queue, round.hasRoom)) {
      if (best && entry.priority < best.priority && round.isMerelyBusy(best.origin)) {
        floor ??= frontier.priorityAt(best, Math.ceil(budget.left / 4)) ?? -Infinity;
        if (entry.priority < floor) return;
      }
      yield entry;
    }
  }

  /** Budget is set aside for seeds that wait on a slow host, but not for those on a blocked one. */
  #seedsToCome(): number {
    const { frontier, store } = this.ledger;
    const someCanCome = frontier.heads.of(QUEUES.seeds).some(({ origin }) => !this.obstacles.block(origin));
    return someCanCome ? store.counters.get(`page:queued:${QUEUES.seeds}`) : 0;
  }
}
