import type { Plan } from "../../../core/config/plan.ts";
import { selectorsOf } from "../../../core/fields/selectors.ts";
import type { VersionPair } from "../../../core/store/changes.ts";
import type { Store } from "../../../core/store/store.ts";
import type { CompareRequest, CompareResult } from "../../detector/messages.ts";
import type { ToCoordinator } from "../../messages.ts";
import type { Outbox } from "../outbox.ts";
import type { PageHistory } from "../recrawl/history.ts";
import type { NoiseMemory } from "../recrawl/noise.ts";
import { type Job, PendingRequest } from "./job.ts";

interface Dependencies {
  store: Pick<Store, "changes">;
  plan: Pick<Plan, "versions" | "track" | "content" | "ignore" | "field" | "item">;
  history: PageHistory;
  noise: NoiseMemory;
  outbox: Outbox;
}

const BATCH = 32;

/**
 * The coordinator's side of the change detector. Pairs wait in the store, so a kill loses no change. A change that
 * other pages could show to be noise is compared a second time, once nothing is left to fetch.
 */
export class ChangeDetectionJob implements Job {
  #pending: { request: PendingRequest<CompareRequest>; pairs: VersionPair[]; isSecondTime: boolean } | undefined;
  #lastId = 0;
  /** Pairs that an earlier run left waiting go first, so that each page's changes stay in order. */
  #mayHaveLeftovers = true;

  constructor(private readonly deps: Dependencies) {}

  run(isIdle: boolean): boolean {
    if (!this.#pending) {
      this.#mayHaveLeftovers &&= this.#request(true);
      if (!this.#mayHaveLeftovers && !this.#request(false) && isIdle) this.#request(true);
    }
    this.#pending?.request.sendIfDue();
    return !this.#pending;
  }

  receive(message: ToCoordinator): void {
    if (message.type !== "compared" || message.id !== this.#pending?.request.message.id) return;
    const { store, noise } = this.deps;
    const { pairs, isSecondTime } = this.#pending;
    for (const [index, pair] of pairs.entries()) {
      const change = message.changes[index];
      if (!isSecondTime && pair.before) noise.addToSection(pair.url, change?.observation);
      if (!isSecondTime && change?.observation?.isDoubtful) store.changes.setWaiting(pair);
      else this.#close(pair, change);
    }
    this.#pending = undefined;
  }

  /** Returns whether there was anything to compare. */
  #request(isSecondTime: boolean): boolean {
    const { store, plan, noise, outbox } = this.deps;
    const pairs = store.changes.pairs(BATCH, isSecondTime);
    if (!pairs.length) return false;
    const message: CompareRequest = {
      ...{ type: "pairs", crawl: outbox.crawl, id: ++this.#lastId, selectors: selectorsOf(plan), track: plan.track },
      pairs: pairs.map(({ pageId, url, before, after }) => (
        { url, before, after, experience: noise.experienceOf(pageId, isSecondTime ? url : undefined) }
      )),
    };
    const request = new PendingRequest(message, (message) => outbox.send("detector", message));
    this.#pending = { pairs, request, isSecondTime };
    return true;
  }

  #close(pair: VersionPair, change: CompareResult["changes"][number]): void {
    const { store, plan, history, noise } = this.deps;
    const significant = change?.significant ?? false;
    // Only a few versions are kept, so an insignificant change must not displace one.
    store.changes.closePair(pair, significant && pair.before ? plan.versions : undefined);
    if (change) history.recordChange(pair.pageId, change, pair.at);
    if (!pair.before) return;
    noise.addToPage(pair.pageId, change?.observation);
    history.updateChangeRate(pair.pageId, pair.seconds, significant || pair.hasNewLinks > 0);
  }
}
