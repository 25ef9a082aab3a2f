import type { Plan } from "../../../core/config/plan.ts";
import { TRANSIENT_REASONS, WITHHELD_REASONS } from "../../../core/fetch_error.ts";
import { byPriority } from "../../../core/frontier/by_priority.ts";
import { type CrawlUrl, isSeed, QUEUES } from "../../../core/frontier/crawl_url.ts";
import type { ReadonlyFrontier } from "../../../core/frontier/frontier.ts";
import type { UrlFilter } from "../../../core/frontier/url_filter.ts";
import type { UrlStates } from "../../../core/frontier/url_states.ts";
import { isTransientStatus } from "../../../core/http/status.ts";
import type { RoundState } from "../../../core/store/settings.ts";
import type { Ending } from "../../../core/store/status.ts";
import type { Store } from "../../../core/store/store.ts";
import type { Revisitable } from "../../../core/store/visits.ts";
import { wallClock } from "../../../core/util/clock.ts";
import { chooseRevisits } from "../../../ml/revisit/choose.ts";
import { changeRate } from "../../../ml/revisit/history.ts";
import type { Job } from "../jobs/job.ts";
import type { Notices } from "../notices.ts";

/** Which pages a round visits. By default it visits those that have most likely changed. */
export interface RecrawlOptions {
  /** Visit every stored page, or as many as `budget` allows. */
  all?: boolean;
  /** Page requests in the round, for revisits and new pages together. */
  budget?: number;
  /** For how many seconds the pages of a failing site are kept. By default 30 days. */
  keepFailing?: number;
}

interface Dependencies {
  store: Pick<Store, "settings" | "counters" | "urls" | "pages" | "visits" | "summaries" | "sites">;
  plan: Pick<Plan, "maxPages">;
  frontier: ReadonlyFrontier;
  urls: UrlStates;
  urlFilter: UrlFilter;
  notices: Notices;
}

/** Without a budget, a round visits this share of the pages, but no fewer than this many. */
const DEFAULT_BUDGET = { share: 0.2, min: 200 };
/** This share of the budget is queued at once. The rest is held back for new pages that may turn up. */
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
  /** In a round without a limit, the last page that is queued. */
  #cursor = 0;

  constructor(private readonly options: RecrawlOptions, private readonly deps: Dependencies) {}

  begin(): void {
    const unfinished = this.#unfinishedRound();
    if (unfinished) this.deps.notices.say("round", "The last recrawl was cut short. This one finishes it.");
    this.#round = unfinished ?? this.#newRound();
  }

  run(isIdle: boolean): boolean {
    const { store } = this.deps;
    const round = this.#round;
    const leftBefore = round.left;
    this.#queueNewPages(round);
    const queuedAll = !isUnlimited(round) || this.#queueNextBatch(round);
    if (!isUnlimited(round) && isIdle && round.left === leftBefore) this.#queueBest(round, round.left);
    if (round.left !== leftBefore) store.settings.set("round", round);
    return queuedAll && round.left === leftBefore;
  }

  end({ reason }: Ending): void {
    const { settings, sites } = this.deps.store;
    const now = this.#counts();
    const { startedAt, before = now } = this.#round;
    const report = {
      startedAt: new Date(startedAt).toISOString(),
      complete: reason === "exhausted" || reason === "budget",
      revisited: now.revisited - before.revisited,
      significant: now.significant - before.significant,
      minor: now.minor - before.minor,
      failures: sites.missesOfRound(Math.floor(startedAt)),
    };
    settings.set("round", { ...this.#round, finished: reason !== "stopped", report });
  }

  #counts(): NonNullable<RoundState["before"]> {
    const { counters } = this.deps.store;
    return {
      revisited: counters.get("revisits"),
      significant: counters.get("changes:significant"),
      minor: counters.get("changes:minor"),
    };
  }

  /** The last round, if it was cut short and the options do not ask for another kind. */
  #unfinishedRound(): RoundState | undefined {
    const { all = false, budget } = this.options;
    const last = this.deps.store.settings.get("round");
    if (!last || last.finished || wallClock() - last.startedAt >= RESUMABLE_MS) return undefined;
    const isSameKind = budget === undefined ? !all || isUnlimited(last) : budget === last.budget;
    return isSameKind ? last : undefined;
  }

  #newRound(): RoundState {
    const { store, plan, frontier } = this.deps;
    const { all = false, budget } = this.options;
    this.#cancelLeftovers();
    const usual = Math.max(DEFAULT_BUDGET.min, Math.ceil(DEFAULT_BUDGET.share * store.counters.get("pages")));
    // When all pages are visited, only the new ones need a limit.
    const left = budget ?? (all ? plan.maxPages : usual);
    const round = { startedAt: wallClock(), all, budget, left, finished: false, before: this.#counts() };
    for (const url of store.urls.someLists(LISTS_PER_ROUND)) this.deps.urls.revisit(frontier.find(url, "list")!);
    this.#queueNewPages(round, Math.ceil(left / 2));
    if (!isUnlimited(round)) this.#queueBest(round, Math.ceil(FIRST_SHARE * round.left));
    store.settings.set("round", round);
    return round;
  }

  /** What an earlier round left undone has to compete for this one's budget. A new page that failed is tried again. */
  #cancelLeftovers(): void {
    const { frontier, urls, store } = this.deps;
    const isNewPage = ({ kind, id }: CrawlUrl): boolean => kind === "page" && !store.pages.find(id);
    frontier.flush();
    if (frontier.heads.of(QUEUES.revisits).length) {
      frontier.forEachIn("queued", (entry) => {
        if (entry.queue === QUEUES.revisits) urls.cancelRevisit(entry, isNewPage(entry));
      });
    }
    frontier.forEachIn("failed", (entry) => {
      if (entry.queue !== QUEUES.revisits || !isNewPage(entry)) return;
      if (isTransient(entry) || store.sites.findFailing(entry.origin)) urls.cancelRevisit(entry, true);
    });
  }

  #queueNewPages(round: RoundState, limit: number = round.left): void {
    for (const entry of byPriority(this.deps.frontier, QUEUES.newPages, { hasRoom: () => true }).take(limit)) {
      this.deps.urls.revisit(entry);
      round.left--;
    }
  }

  /** Returns whether there was no more to queue. */
  #queueNextBatch({ startedAt }: RoundState): boolean {
    const ids = this.deps.store.visits.idsNotVisitedSince(startedAt, this.#cursor, BATCH);
    this.#queuePages(ids);
    this.#cursor = ids.at(-1) ?? this.deps.store.summaries.lastSerial;
    return !ids.length;
  }

  #queueBest(round: RoundState, count: number): void {
    if (count <= 0) return;
    const { store, frontier } = this.deps;
    const unknownRate = changeRate(null);
    frontier.flush();
    const candidates = Iterator.from(store.visits.notVisitedSince(round.startedAt))
      .map((page) => ({ ...page, rate: page.rate ?? unknownRate, importance: importanceOf(page) }));
    const ids = chooseRevisits(candidates, count, wallClock());
    round.left -= ids.length;
    this.#queuePages(ids);
  }

  #queuePages(ids: number[]): void {
    const { frontier, urlFilter, store } = this.deps;
    for (const id of ids) {
      const entry = frontier.find(store.visits.urlOf(id))!;
      if (entry.state === "queued" || entry.state === "leased") continue;
      // The filter may exclude the page by now. It still counts as visited, or it would be chosen in every round.
      if (!isSeed(entry) && urlFilter.reasonToSkip(entry.url, entry.depth)) store.visits.touch(id);
      else this.deps.urls.revisit(entry);
    }
  }
}

/** Whether a round visits every page. With a budget it must choose, and the likeliest to have changed come first. */
function isUnlimited({ all, budget }: RoundState): boolean {
  return all && budget === undefined;
}

function isTransient({ reason, detail }: CrawlUrl): boolean {
  if (WITHHELD_REASONS.includes(reason!)) return true;
  return reason === "http-status" ? isTransientStatus(parseInt(detail!)) : TRANSIENT_REASONS.includes(reason!);
}

function importanceOf({ kept, score }: Revisitable): number {
  return kept ? Math.max(score ?? 1, UNKEPT_IMPORTANCE) : UNKEPT_IMPORTANCE;
}
