import { now } from "../../core/clock.ts";
import { draw } from "../../core/frontier/draw.ts";
import { type Entry, LANES } from "../../core/frontier/entry.ts";
import { grantWindow } from "../../ml/pacing.ts";
import type { LeaseTable } from "./lease_table.ts";
import type { Ledger } from "./ledger.ts";
import type { Listings } from "./listings.ts";
import type { Obstacles } from "./obstacles.ts";
import type { Round } from "./round.ts";
import type { Tutor } from "./chores/tutor.ts";

/** URLs that may be outstanding for each request that may be under way. */
const OUTSTANDING_PER_SLOT = 32;
const LISTS_AT_ONCE = 4;
/** What a page will teach is waited for this long, so that a few slow hosts cannot hold up the rest. */
const AWAITED_MS = 3000;
/** With more budget than this left, nearly any URL's turn will come, and none is held back for a better one. */
const CHOOSY_BUDGET = 20_000;

/** Chooses the URLs of each round: first those that are paid for, then sitemaps, seeds, and the best links. */
export class Dispatcher {
  constructor(
    private readonly ledger: Ledger,
    private readonly leases: LeaseTable,
    private readonly listings: Listings,
    private readonly tutor: Tutor,
    private readonly obstacles: Obstacles,
  ) {}

  /** The lanes from which URLs are still to be fetched, sooner or later. All others wait for the examples. */
  get openLanes(): number[] {
    const { frontier, budget, mode, examplesLeft } = this.ledger;
    return frontier.heads.lanes.filter((lane) => {
      if (lane === LANES.paid) return true;
      if (mode !== "crawl") return mode === "recrawl" && lane === LANES.revisits;
      if (examplesLeft) return false;
      return lane === LANES.lists ? this.listings.areWanted : (lane >= 0 || lane === LANES.seeds) && budget.left > 0;
    });
  }

  fill(round: Round): void {
    const { budget, store, examplesLeft, mode } = this.ledger;
    if (this.tutor.lacksModel) return;
    this.#grantFrom(round, LANES.paid, Infinity);
    if (mode === "recrawl") this.#grantFrom(round, LANES.revisits, Infinity);
    if (mode !== "crawl" || examplesLeft || this.tutor.lacksExamples) return;
    if (this.listings.areWanted) this.#grantFrom(round, LANES.lists, LISTS_AT_ONCE - store.tally.get("list:leased"));
    this.#grantFrom(round, LANES.seeds, budget.left);
    if (!this.ledger.isFocused || !this.tutor.holdsGrants) this.#grantLinks(round);
  }

  get #room(): number {
    return Math.max(OUTSTANDING_PER_SLOT * this.ledger.plan.concurrency, 256) - this.leases.outstanding;
  }

  #grantFrom(round: Round, lane: number, most: number): void {
    const wanted = Math.min(most, this.#room);
    if (wanted > 0) draw(this.ledger.frontier, lane, round.hasRoom).take(wanted).forEach((entry) => round.grant(entry));
  }

  /** The topics take turns: the one that has had least of the budget goes next. */
  #grantLinks(round: Round): void {
    const { frontier, budget, store: { tally }, isFocused } = this.ledger;
    const awaited = this.leases.outstandingSince(now() - AWAITED_MS);
    const window = isFocused ? grantWindow(tally.get("pages"), budget.limit) - awaited : Infinity;
    let wanted = Math.min(this.#room, window, budget.left - this.#seedsToCome());
    if (wanted <= 0) return;
    frontier.flush();
    const lanes = frontier.heads.lanes.filter((lane) => lane >= 0)
      .map((lane) => ({ lane, entries: this.#worthwhile(round, lane) }));
    while (wanted > 0 && lanes.length) {
      const { entries } = lanes.sort((a, b) => budget.spentOn(a.lane) - budget.spentOn(b.lane))[0];
      const next = entries.next();
      if (next.done) lanes.shift();
      else {
        round.grant(next.value);
        wanted--;
      }
    }
  }

  /**
   * A lane's URLs, best first. While the best origin is busy, others may fill in, but not with URLs so poor that the
   * budget would never have reached them.
   */
  *#worthwhile(round: Round, lane: number): Generator<Entry> {
    const { frontier, budget, isFocused } = this.ledger;
    if (isFocused && budget.left >= CHOOSY_BUDGET) return yield* draw(frontier, lane, round.hasRoom, true);
    const heads = isFocused ? frontier.heads.of(lane) : [];
    const best = heads.length > 1 ? heads.reduce((a, b) => b.priority > a.priority ? b : a) : undefined;
    let floor: number | undefined;
    for (const entry of draw(frontier, lane, round.hasRoom)) {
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
    const someCanCome = frontier.heads.of(LANES.seeds).some(({ origin }) => !this.obstacles.block(origin));
    return someCanCome ? store.tally.get(`page:queued:${LANES.seeds}`) : 0;
  }
}
