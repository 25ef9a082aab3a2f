import { now } from "../../../core/util/clock.ts";
import { byPriority } from "../../../core/frontier/by_priority.ts";
import { type CrawlUrl, QUEUES } from "../../../core/frontier/crawl_url.ts";
import { isTransientStatus } from "../../../core/http/status.ts";
import { TRANSIENT_REASONS } from "../../../core/fetch_error.ts";
import type { RoundState } from "../../../core/store/settings.ts";
import type { Revisitable } from "../../../core/store/visits.ts";
import { chooseRevisits } from "../../../ml/revisit/choose.ts";
import { changeRate } from "../../../ml/revisit/history.ts";
import type { Ledger } from "../ledger.ts";
import type { Job } from "../jobs/job.ts";

export interface RecrawlOptions {
  all?: boolean;
  /** Page requests in the round, for revisits and new pages together. */
  budget?: number;
}

/** Without an order, a round visits this share of the pages, but no fewer than this many. */
const DEFAULT_BUDGET = { share: 0.2, least: 200 };
/** The rest of a budget first waits to see whether new pages turn up. */
const FIRST_SHARE = 0.8;
/** A page that is not kept is visited only for its links, or in case it comes back. */
const UNKEPT_IMPORTANCE = 0.1;
const LISTS_PER_ROUND = 50;
const BATCH = 2000;
/** A round that was cut short longer ago than this is begun afresh. */
const RESUMABLE_MS = 24 * 3600 * 1000;

/** One round of a recrawl: queues the pages to visit again, and the new ones that they lead to. */
export class RecrawlRound implements Job {
  #round!: RoundState;
  /** Under `all`, the last page that is queued. */
  #cursor = 0;

  constructor(private readonly ledger: Ledger, private readonly order: RecrawlOptions) {}

  begin(): void {
    this.#round = this.#unfinishedRound() ?? this.#newRound();
  }

  step(isIdle: boolean): boolean {
    const { store } = this.ledger;
    const round = this.#round;
    const leftBefore = round.left;
    this.#queueNews(round);
    const queuedAll = !round.all || this.#queueNextBatch(round);
    if (!round.all && isIdle && round.left === leftBefore) this.#queueBest(round, round.left);
    if (round.left !== leftBefore) store.settings.set("round", round);
    return queuedAll && round.left === leftBefore;
  }

  #unfinishedRound(): RoundState | undefined {
    const { store, notices } = this.ledger;
    const stored = store.settings.get("round");
    if (!stored || stored.finished || stored.all !== Boolean(this.order.all)) return undefined;
    if (now() - stored.startedAt >= RESUMABLE_MS) return undefined;
    notices.say("round", "The last recrawl was cut short. This one finishes it.");
    return stored;
  }

  #newRound(): RoundState {
    const { store, plan, frontier } = this.ledger;
    const { all = false } = this.order;
    this.#clearUp();
    const usual = Math.max(DEFAULT_BUDGET.least, Math.ceil(DEFAULT_BUDGET.share * store.counters.get("pages")));
    // When all pages are visited, only the new ones need a limit.
    const left = all ? plan.maxPages : this.order.budget ?? usual;
    const round = { startedAt: Math.floor(now()), all, left, finished: false };
    for (const url of store.urls.someLists(LISTS_PER_ROUND)) this.#enqueue(frontier.find(url, "list")!);
    this.#queueNews(round, Math.ceil(left / 2));
    if (!all) this.#queueBest(round, Math.ceil(FIRST_SHARE * round.left));
    store.settings.set("round", round);
    return round;
  }

  /** What an earlier round left undone has to win a place in this one's budget. A new page that failed may try again. */
  #clearUp(): void {
    const { frontier, store } = this.ledger;
    const isNews = ({ kind, id }: CrawlUrl): boolean => kind === "page" && !store.pages.find(id);
    frontier.flush();
    if (frontier.heads.of(QUEUES.revisits).length) {
      frontier.forEachIn("queued", (entry) => {
        if (entry.queue === QUEUES.revisits) {
          frontier.update(entry, isNews(entry) ? { queue: QUEUES.news } : { state: "done" });
        }
      });
    }
    frontier.forEachIn("failed", (entry) => {
      if (entry.queue !== QUEUES.revisits || !mayMend(entry) || !isNews(entry)) return;
      frontier.update(entry, { state: "queued", queue: QUEUES.news, reason: null, detail: null });
    });
  }

  #queueNews(round: RoundState, most: number = round.left): void {
    for (const entry of byPriority(this.ledger.frontier, QUEUES.news, () => true).take(most)) {
      this.#enqueue(entry);
      round.left--;
    }
  }

  /** Returns whether there was no more to queue. */
  #queueNextBatch({ startedAt }: RoundState): boolean {
    const ids = this.ledger.store.visits.idsNotVisitedSince(startedAt, this.#cursor, BATCH);
    this.#queuePages(ids);
    this.#cursor = ids.at(-1) ?? this.ledger.store.summaries.lastSerial;
    return !ids.length;
  }

  #queueBest(round: RoundState, count: number): void {
    if (count <= 0) return;
    const { store, frontier } = this.ledger;
    const unknownRate = changeRate(null);
    frontier.flush();
    const candidates = Iterator.from(store.visits.notVisitedSince(round.startedAt))
      .map((page) => ({ ...page, rate: page.rate ?? unknownRate, importance: importanceOf(page) }));
    const ids = chooseRevisits(candidates, count, now());
    round.left -= ids.length;
    this.#queuePages(ids);
  }

  #queuePages(ids: number[]): void {
    const { frontier, urlFilter, store } = this.ledger;
    for (const id of ids) {
      const entry = frontier.find(store.visits.urlOf(id))!;
      if (entry.state === "queued" || entry.state === "leased") continue;
      // The crawl's rules may have narrowed since. Such a page still takes its turn, so that others get theirs.
      if (entry.depth > 0 && urlFilter.reasonToSkip(entry.url, entry.depth)) store.visits.touch(id);
      else this.#enqueue(entry);
    }
  }

  #enqueue(entry: CrawlUrl): void {
    const fresh = { priority: 0, tries: 0, reason: null, detail: null };
    this.ledger.frontier.update(entry, {
      state: "queued",
      queue: QUEUES.revisits,
      ...fresh,
      ...entry.kind === "page" && { hops: 0 },
    });
  }
}

function mayMend({ reason, detail }: CrawlUrl): boolean {
  return reason === "http-status" ? isTransientStatus(parseInt(detail!)) : TRANSIENT_REASONS.includes(reason!);
}

function importanceOf({ kept, score }: Revisitable): number {
  return kept ? Math.max(score ?? 1, UNKEPT_IMPORTANCE) : UNKEPT_IMPORTANCE;
}
