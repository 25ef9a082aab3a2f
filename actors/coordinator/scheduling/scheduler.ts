import type { Plan } from "../../../core/config/plan.ts";
import type { ReadonlyBudget } from "../../../core/frontier/budget.ts";
import { byPriority, type OriginCapacity } from "../../../core/frontier/by_priority.ts";
import { type CrawlUrl, isFree, isTopicQueue, QUEUES } from "../../../core/frontier/crawl_url.ts";
import type { ReadonlyFrontier } from "../../../core/frontier/frontier.ts";
import type { TopicShares } from "../../../core/frontier/topic_shares.ts";
import type { Counters } from "../../../core/store/counters.ts";
import { now } from "../../../core/util/clock.ts";
import { maxOutstanding } from "../../../ml/learner/pacing.ts";
import type { Sitemaps } from "../discovery/sitemaps.ts";
import type { FormJob } from "../forms/form_job.ts";
import type { RefetchJob } from "../jobs/refetch.ts";
import type { TrainingJob } from "../jobs/training.ts";
import type { RunMode } from "../run_config.ts";
import type { LeaseBatch } from "./batch.ts";
import type { LeaseTable } from "./leases.ts";
import type { BlockedHosts } from "./outages.ts";
import type { OriginFilter, RegionQuotas } from "./region_quotas.ts";

interface Dependencies {
  counters: Counters;
  plan: Pick<Plan, "concurrency">;
  frontier: ReadonlyFrontier;
  budget: ReadonlyBudget;
  leases: LeaseTable;
  sitemaps: Pick<Sitemaps, "areWanted">;
  training: Pick<TrainingJob, "lacksModel" | "lacksExamples" | "isWorthWaitingFor">;
  refetch: Pick<RefetchJob, "reserved">;
  forms: Pick<FormJob, "linkRoom" | "roomIn" | "leastPriority"> | undefined;
  topicShares: TopicShares;
  regionQuotas: RegionQuotas;
  blockedHosts: BlockedHosts;
  mode: RunMode;
  /** Whether the order of fetches depends on what earlier ones found. */
  isFocused: boolean;
}

/** URLs that may be leased for each request that may be under way. */
const OUTSTANDING_PER_SLOT = 32;
const LISTS_AT_ONCE = 4;
/** A leased page holds back further leases for only this long, so that a few slow hosts cannot hold up the rest. */
const AWAITED_MS = 3000;
/** With more budget than this left, nearly every URL will be fetched, and none is held back for a better one. */
const LARGE_BUDGET = 20_000;

/** Chooses the URLs to lease: first those that are already charged, then sitemaps, seeds, refetches, forms and links. */
export class Scheduler {
  constructor(private readonly deps: Dependencies) {}

  /** The queues from which this run will still fetch. */
  get openQueues(): number[] {
    this.deps.frontier.flush();
    return this.deps.frontier.heads.queues.filter((queue) => this.#isOpen(queue));
  }

  fill(batch: LeaseBatch): void {
    const { budget, counters, training, mode, isFocused } = this.deps;
    if (training.lacksModel) return;
    this.#grantFrom(batch, QUEUES.paid, Infinity);
    this.#grantFrom(batch, QUEUES.revisits, Infinity);
    if (mode !== "crawl" || counters.pendingExamples || training.lacksExamples) return;
    this.#grantFrom(batch, QUEUES.lists, LISTS_AT_ONCE - counters.get("list:leased"));
    this.#grantFrom(batch, QUEUES.seeds, budget.left);
    this.#grantFrom(batch, QUEUES.refetches, budget.left);
    this.#grantFrom(batch, QUEUES.queries, this.#formRoom(QUEUES.queries));
    if (isFocused && training.isWorthWaitingFor) return;
    this.#grantRecords(batch);
    this.#grantLinks(batch);
  }

  #isOpen(queue: number): boolean {
    const { budget, counters, frontier, sitemaps, refetch, forms, mode } = this.deps;
    if (queue === QUEUES.paid) return true;
    if (queue === QUEUES.revisits) return mode === "recrawl";
    // Examples are in the paid queue, and go before all else.
    if (mode !== "crawl" || counters.pendingExamples) return false;
    if (queue === QUEUES.lists) return sitemaps.areWanted;
    if (isTopicQueue(queue)) return budget.left > refetch.reserved && (!forms || forms.linkRoom > 0);
    if (queue === QUEUES.queries) return this.#formRoom(queue) > 0;
    if (queue === QUEUES.records) {
      return this.#formRoom(queue) > 0 &&
        frontier.heads.of(queue).some((head) => this.#isDue(frontier.best(head, 1)[0]));
    }
    return (queue === QUEUES.seeds || queue === QUEUES.refetches) && budget.left > 0;
  }

  get #room(): number {
    return Math.max(OUTSTANDING_PER_SLOT * this.deps.plan.concurrency, 256) - this.deps.leases.outstanding;
  }

  get #chargedRoom(): number {
    return Math.min(this.#room, this.deps.budget.chargeable);
  }

  #grantFrom(batch: LeaseBatch, queue: number, limit: number): void {
    const wanted = Math.min(limit, isFree(queue) ? this.#room : this.#chargedRoom);
    if (wanted <= 0 || !this.#isOpen(queue)) return;
    for (const entry of byPriority(this.deps.frontier, queue, batch).take(wanted)) batch.grant(entry);
  }

  /** Records that an earlier run found are fetched even if this one sends no forms. */
  #formRoom(queue: number): number {
    const room = this.deps.forms?.roomIn(queue) ?? (queue === QUEUES.records ? Infinity : 0);
    return Math.min(room, this.#unreserved);
  }

  #isDue(record: CrawlUrl | undefined): boolean {
    return record !== undefined && record.priority >= (this.deps.forms?.leastPriority ?? 0);
  }

  #grantRecords(batch: LeaseBatch): void {
    const { frontier, counters } = this.deps;
    if (!counters.get(`page:queued:${QUEUES.records}`)) return;
    const wanted = Math.min(this.#chargedRoom, this.#window, this.#formRoom(QUEUES.records));
    for (const entry of byPriority(frontier, QUEUES.records, batch).take(Math.max(0, wanted))) {
      if (!this.#isDue(entry)) return;
      batch.grant(entry);
    }
  }

  /** How many more pages may be awaited, where their verdicts decide what is fetched next. */
  get #window(): number {
    const { budget, counters, leases, isFocused } = this.deps;
    const awaited = leases.outstandingSince(now() - AWAITED_MS);
    return isFocused ? maxOutstanding(counters.get("pages"), budget.limit) - awaited : Infinity;
  }

  get #unreserved(): number {
    return this.deps.budget.left - this.#reservedForSeeds() - this.deps.refetch.reserved;
  }

  /** The budget is shared among the regions, and within each among the topics. */
  #grantLinks(batch: LeaseBatch): void {
    const { frontier, regionQuotas, forms } = this.deps;
    const available = this.#unreserved;
    const wanted = Math.min(this.#chargedRoom, this.#window, available, forms?.linkRoom ?? Infinity);
    if (wanted <= 0) return;
    frontier.flush();
    const links = regionQuotas.merge((includes) => this.#linksOfAllTopics(batch, includes), available);
    for (const entry of links.take(wanted)) batch.grant(entry);
  }

  /** While budget is scarce, a topic that yields little does not take the turns of one whose hosts are busy. */
  #linksOfAllTopics(batch: LeaseBatch, includes: OriginFilter): Generator<CrawlUrl> {
    const { frontier: { heads }, budget, topicShares } = this.deps;
    const topics = heads.queues.filter(isTopicQueue);
    const isBusy = (queue: number): boolean =>
      topics.length > 1 && budget.left < LARGE_BUDGET &&
      heads.of(queue).some(({ origin }) => includes(origin) && batch.isMerelyBusy(origin));
    return topicShares.merge(new Map(topics.map((queue) => [queue, this.#bestLinks(batch, queue, includes)])), isBusy);
  }

  /**
   * A queue's URLs, best first. While the best origin is busy, others may fill in, but not with URLs so poor that the
   * budget would never have reached them.
   */
  *#bestLinks(batch: LeaseBatch, queue: number, includes: OriginFilter): Generator<CrawlUrl> {
    const { frontier, budget, isFocused } = this.deps;
    const capacity: OriginCapacity = {
      hasRoom: (origin) => includes(origin) && batch.hasRoom(origin),
      waitFor: (origin) => includes(origin) && batch.waitFor(origin),
    };
    if (isFocused && budget.left >= LARGE_BUDGET) return yield* byPriority(frontier, queue, capacity, true);
    const heads = isFocused ? frontier.heads.of(queue).filter(({ origin }) => includes(origin)) : [];
    const best = heads.length > 1 ? heads.reduce((a, b) => b.priority > a.priority ? b : a) : undefined;
    let floor: number | undefined;
    for (const entry of byPriority(frontier, queue, capacity)) {
      if (best && entry.priority < best.priority && batch.isMerelyBusy(best.origin)) {
        floor ??= frontier.priorityAt(best, Math.ceil(budget.left / 4)) ?? -Infinity;
        if (entry.priority < floor) return;
      }
      yield entry;
    }
  }

  /** Budget is reserved for seeds that wait on a slow host, but not for those on a blocked one. */
  #reservedForSeeds(): number {
    const { frontier, counters, blockedHosts } = this.deps;
    const areAllBlocked = frontier.heads.of(QUEUES.seeds).every(({ origin }) => blockedHosts.has(origin));
    return areAllBlocked ? 0 : counters.get(`page:queued:${QUEUES.seeds}`);
  }
}
