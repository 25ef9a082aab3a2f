import type { Plan } from "../../../core/config/plan.ts";
import type { VersionPair } from "../../../core/store/changes.ts";
import type { Store } from "../../../core/store/store.ts";
import type { CompareRequest } from "../../detector/messages.ts";
import type { ToCoordinator } from "../../messages.ts";
import type { Outbox } from "../outbox.ts";
import type { PageHistory } from "../recrawl/history.ts";
import { type Job, PendingRequest } from "./job.ts";

interface Dependencies {
  store: Pick<Store, "changes">;
  plan: Pick<Plan, "versions">;
  history: PageHistory;
  outbox: Outbox;
}

const BATCH = 32;

/** The coordinator's side of the change detector. Pairs wait in the store, so a kill loses no change. */
export class ChangeDetectionJob implements Job {
  #pending: { request: PendingRequest<CompareRequest>; pairs: VersionPair[] } | undefined;
  #lastId = 0;

  constructor(private readonly deps: Dependencies) {}

  run(): boolean {
    const { store, outbox } = this.deps;
    const pairs = this.#pending ? [] : store.changes.pairs(BATCH);
    if (pairs.length) {
      const message: CompareRequest = { type: "pairs", crawl: outbox.crawl, id: ++this.#lastId, pairs };
      this.#pending = { pairs, request: new PendingRequest(message, (message) => outbox.send("detector", message)) };
    }
    this.#pending?.request.sendIfDue();
    return !this.#pending;
  }

  receive(message: ToCoordinator): void {
    if (message.type !== "compared" || message.id !== this.#pending?.request.message.id) return;
    const { store, plan, history } = this.deps;
    this.#pending.pairs.forEach((pair, index) => {
      const change = message.changes[index];
      const significant = change?.significant ?? false;
      // Only a few versions are kept, so an insignificant change must not displace one.
      store.changes.closePair(pair, significant ? plan.versions : undefined);
      history.updateChangeRate(pair.pageId, pair.seconds, significant || pair.hasNewLinks > 0);
      if (change) history.recordChange(pair.pageId, change, pair.at);
    });
    this.#pending = undefined;
  }
}
