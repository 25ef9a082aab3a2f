import type { Pair } from "../../../core/store/changes.ts";
import type { CompareRequest, CompareResult } from "../../messages.ts";
import type { PageHistory } from "../recrawl/history.ts";
import type { Ledger } from "../ledger.ts";
import type { Job } from "./job.ts";
import { PendingRequest } from "./pending_request.ts";

const BATCH = 32;

/** The coordinator's side of the change detector. Pairs wait in the store, so a kill loses no change. */
export class ChangeDetectionJob implements Job {
  #open: { request: PendingRequest<CompareRequest>; pairs: Pair[] } | undefined;
  #lastId = 0;

  constructor(private readonly ledger: Ledger, private readonly pageHistory: PageHistory) {}

  step(): boolean {
    const { store, outbox } = this.ledger;
    const pairs = this.#open ? [] : store.changes.pairs(BATCH);
    if (pairs.length) {
      const message: CompareRequest = { type: "pairs", crawl: outbox.crawl, id: ++this.#lastId, pairs };
      this.#open = { pairs, request: new PendingRequest(message, (message) => outbox.send("detector", message)) };
    }
    this.#open?.request.sendIfDue();
    return !this.#open;
  }

  receive({ id, changes }: CompareResult): void {
    if (id !== this.#open?.request.message.id) return;
    const { store, plan } = this.ledger;
    this.#open.pairs.forEach((pair, index) => {
      const change = changes[index];
      const significant = change?.significant ?? false;
      // Noise must not push the versions that differ out of the few that are kept.
      store.changes.closePair(pair, significant ? plan.versions : undefined);
      this.pageHistory.learnRate(pair.pageId, pair.seconds, significant || pair.hasNews > 0);
      if (change) this.pageHistory.record(pair.pageId, change, pair.at);
    });
    this.#open = undefined;
  }
}
