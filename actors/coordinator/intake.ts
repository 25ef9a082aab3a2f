import type { Entry } from "../../core/frontier/entry.ts";
import { TrapWatch } from "../../core/frontier/trap_watch.ts";
import type { Cleared, ClearedPage } from "./customs.ts";
import type { Discovery } from "./discovery.ts";
import type { Ledger } from "./ledger.ts";
import type { Listings } from "./listings.ts";
import { takeRedirect } from "./redirects.ts";
import type { Setbacks } from "./setbacks.ts";

/** Applies what became of each leased URL. */
export class Intake {
  readonly #traps: TrapWatch;

  constructor(
    private readonly ledger: Ledger,
    private readonly parts: { discovery: Discovery; listings: Listings; setbacks: Setbacks },
  ) {
    this.#traps = new TrapWatch(ledger.store.echoes);
  }

  take(entry: Entry, outcome: Cleared): void {
    const { budget, outages } = this.ledger, { discovery, listings, setbacks } = this.parts;
    // Another URL's redirect may have brought the page in the meantime.
    if (entry.state !== "leased") return;
    if (outcome.type !== "deferred" && outcome.type !== "unreachable") outages.clear(entry.origin);
    switch (outcome.type) {
      case "page":
        return entry.kind === "example" ? this.#takeExample(entry, outcome) : this.#takePage(entry, outcome);
      case "list":
        budget.settle(entry, { state: "done" });
        return listings.read(entry, outcome);
      case "redirect":
        return takeRedirect(entry, outcome, { ledger: this.ledger, discovery, setbacks });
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
    const { budget, store } = this.ledger;
    budget.settle(entry, { state: "done" });
    const followed = Uint8Array.from(links, (link) => Number(!link.nofollow));
    store.pages.add({ entry, stub, followed, label: store.starts.labelOf(entry.url) }, false);
  }

  #takePage(requested: Entry, { stub, links, details }: ClearedPage): void {
    const { store, plan, notices, admission } = this.ledger, { discovery, listings } = this.parts;
    const entry = this.#arrive(requested, stub.url);
    if (store.pages.has(entry)) return details && store.pages.complete(entry, stub, details);

    const followed = discovery.follow(entry, stub, links, this.#traps.observe(entry.url, stub.fingerprint.gist));
    store.pages.add({ entry, stub, details, followed }, this.ledger.keepsAll);
    listings.addFeeds(entry, stub.feeds);
    if (entry.depth > 0) return;
    listings.explore(entry.origin);
    if (plan.maxDepth !== 0 && !followed.includes(1)) {
      notices.deadEndSeed(entry.url, links, (u) => admission.inScope(u));
    }
  }

  /** Ends the lease, and returns the entry of the URL at which the redirects ended. */
  #arrive(requested: Entry, url: string): Entry {
    const { budget, frontier } = this.ledger, done = { state: "done", reason: null, detail: null } as const;
    if (url === requested.url) {
      budget.settle(requested, done);
      return requested;
    }
    budget.settle(requested, { state: "redirected", detail: url });
    const { depth, evidence, lane } = requested, known = frontier.find(url);
    if (!known) return frontier.add(url, "page", { ...done, depth, evidence, lane });
    frontier.update(known, { ...done, depth: Math.min(depth, known.depth), lane });
    return known;
  }
}
