import type { Pair } from "../../../core/store/changes.ts";
import type { Compared, Pairs } from "../../messages.ts";
import type { Chronicle } from "../chronicle.ts";
import type { Ledger } from "../ledger.ts";
import type { Chore } from "./chore.ts";
import { OpenRequest } from "./open_request.ts";

const BATCH = 32;

/** The coordinator's side of the change detector. Pairs wait in the store, so a kill loses no change. */
export class Comparer implements Chore {
  #open: { request: OpenRequest<Pairs>; pairs: Pair[] } | undefined;
  #lastId = 0;

  constructor(private readonly ledger: Ledger, private readonly chronicle: Chronicle) {}

  step(): boolean {
    const { store, post } = this.ledger, pairs = this.#open ? [] : store.changes.pairs(BATCH);
    if (pairs.length) {
      const message: Pairs = { type: "pairs", crawl: post.crawl, id: ++this.#lastId, pairs };
      this.#open = { pairs, request: new OpenRequest(message, (message) => post.send("detector", message)) };
    }
    this.#open?.request.sendIfDue();
    return !this.#open;
  }

  receive({ id, changes }: Compared): void {
    if (id !== this.#open?.request.message.id) return;
    const { store, plan } = this.ledger;
    this.#open.pairs.forEach((pair, index) => {
      const change = changes[index], significant = change?.significant ?? false;
      // Noise must not push the versions that differ out of the few that are kept.
      store.changes.closePair(pair, significant ? plan.versions : undefined);
      this.chronicle.learnRate(pair.pageId, pair.seconds, significant || pair.hasNews > 0);
      if (change) this.chronicle.record(pair.pageId, change, pair.at);
    });
    this.#open = undefined;
  }
}
