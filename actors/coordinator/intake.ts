import type { Entry } from "../../core/frontier/entry.ts";
import { TrapWatch } from "../../core/frontier/trap_watch.ts";
import type { Standing } from "../../core/store/pages.ts";
import type { Chronicle } from "./chronicle.ts";
import type { Cleared, ClearedPage } from "./customs.ts";
import type { Discovery } from "./discovery.ts";
import type { Ledger } from "./ledger.ts";
import type { Listings } from "./listings.ts";
import { withOwnVerdict } from "./own_verdict.ts";
import { takeRedirect } from "./redirects.ts";
import type { Setbacks } from "./setbacks.ts";

interface Parts {
  discovery: Discovery;
  listings: Listings;
  setbacks: Setbacks;
  chronicle: Chronicle;
}

const DONE = { state: "done", reason: null, detail: null } as const;

/** Applies what became of each leased URL. */
export class Intake {
  readonly #traps: TrapWatch;

  constructor(private readonly ledger: Ledger, private readonly parts: Parts) {
    this.#traps = new TrapWatch(ledger.store.echoes);
  }

  take(entry: Entry, outcome: Cleared): void {
    const { budget, outages, store } = this.ledger, { listings, setbacks, chronicle } = this.parts;
    // Another URL's redirect may have brought the page in the meantime.
    if (entry.state !== "leased") return;
    if (outcome.type !== "deferred" && outcome.type !== "unreachable") outages.clear(entry.origin);
    switch (outcome.type) {
      case "page":
        return entry.kind === "example" ? this.#takeExample(entry, outcome) : this.#takePage(entry, outcome);
      case "unchanged": {
        const page = store.pages.standingOf(entry.id);
        if (!page) return setbacks.giveUp(entry, "unreadable", "the agent called a page unchanged that is not stored");
        budget.settle(entry, DONE);
        return chronicle.unchanged(page, outcome);
      }
      case "list":
        budget.settle(entry, { ...DONE, guessed: 0 });
        return listings.read(entry, outcome);
      case "redirect":
        return takeRedirect(entry, outcome, this.ledger, this.parts);
      case "failure":
        if (entry.depth === 0 && entry.kind === "page" && outcome.reason === "http-status") {
          listings.explore(entry.origin);
        }
        return setbacks.takeFailure(entry, outcome);
      case "unreachable":
        return setbacks.takeUnreachable(entry, outcome);
      case "deferred":
        return budget.refund(entry, { state: "queued" });
    }
  }

  #takeExample(entry: Entry, { stub, links }: ClearedPage): void {
    const { budget, store } = this.ledger, followed = Uint8Array.from(links, (link) => Number(!link.nofollow));
    budget.settle(entry, DONE);
    store.pages.addExample({ entry, stub, followed }, store.starts.labelOf(entry.url)!);
  }

  #takePage(requested: Entry, shipped: ClearedPage): void {
    const { entry, wasDue } = this.#arrive(requested, shipped.stub.url),
      before = this.ledger.store.pages.standingOf(entry.id);
    // A redirect that merely ends at a stored page is no visit to it.
    if (before && !wasDue && !before.gone) return;
    const page = withOwnVerdict(shipped, this.ledger, before?.hasContent ?? false);
    if (before) this.#takeNewVersion(entry, page, before);
    else this.#takeNewPage(entry, page);
    this.ledger.store.forms.add(entry, page.stub.forms);
  }

  #takeNewPage(entry: Entry, { stub, links, details }: ClearedPage): void {
    const { store, plan, notices, admission, keepsAll } = this.ledger, { discovery, listings, chronicle } = this.parts;
    const followed = discovery.follow(entry, stub, links, this.#traps.observe(entry.url, stub.fingerprint.gist));
    const page = { entry, stub, details, followed };
    store.pages.add(page, keepsAll);
    chronicle.appeared(page);
    listings.addFeeds(entry, stub.feeds);
    if (entry.depth > 0) return;
    listings.explore(entry.origin);
    if (plan.maxDepth !== 0 && !followed.includes(1)) {
      notices.deadEndSeed(entry.url, links, (u) => admission.inScope(u));
    }
  }

  #takeNewVersion(entry: Entry, { stub, links, details }: ClearedPage, before: Standing): void {
    const { followed, hasNews } = this.parts.discovery.followAgain(entry, links);
    this.parts.chronicle.changed(before, { entry, stub, details, followed }, hasNews);
  }

  /** Ends the lease. Returns the entry of the URL at which the redirects ended, and whether it was to be fetched. */
  #arrive(requested: Entry, url: string): { entry: Entry; wasDue: boolean } {
    const { budget, frontier } = this.ledger;
    if (url === requested.url) {
      budget.settle(requested, DONE);
      return { entry: requested, wasDue: true };
    }
    budget.settle(requested, { state: "redirected", detail: url });
    this.parts.chronicle.gone(requested, `It has moved to ${url}`);
    const { depth, evidence, lane } = requested, known = frontier.find(url);
    if (!known) return { entry: frontier.add(url, "page", { ...DONE, depth, evidence, lane }), wasDue: false };
    const wasDue = known.state === "queued" || known.state === "leased";
    frontier.update(known, { ...DONE, depth: Math.min(depth, known.depth), lane });
    return { entry: known, wasDue };
  }
}
