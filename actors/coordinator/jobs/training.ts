import { createHash } from "node:crypto";
import type { Plan } from "../../../core/config/plan.ts";
import type { ReadonlyBudget } from "../../../core/frontier/budget.ts";
import type { Store } from "../../../core/store/store.ts";
import { now } from "../../../core/util/clock.ts";
import { modelIsDue, waitsForModel } from "../../../ml/learner/pacing.ts";
import type { ToCoordinator, TrainingRequest } from "../../messages.ts";
import type { LinkRanking } from "../discovery/ranking.ts";
import type { Outbox } from "../outbox.ts";
import type { PageHistory } from "../recrawl/history.ts";
import type { PageSharing } from "../shards/page_sharing.ts";
import { type Job, PendingRequest } from "./job.ts";

interface Dependencies {
  store: Pick<Store, "settings" | "summaries" | "counters" | "starts" | "urls">;
  plan: Pick<Plan, "topics" | "encoder">;
  budget: ReadonlyBudget;
  ranking: LinkRanking;
  history: Pick<PageHistory, "rewritten" | "revised">;
  outbox: Outbox;
  hasScorer: boolean;
  /** Other shards' pages, which are learned beside this one's. */
  sharing?: PageSharing;
}

/** The relevance model, as agents get it. */
interface PublishedModel {
  hash: string;
  bytes: Uint8Array;
  /** The serial of the last page that it was trained on. */
  through: number;
}

interface Batch {
  request: PendingRequest<TrainingRequest>;
  /** The serial of its last page. */
  through: number;
  /** The URL ids of the rewritten pages in it. */
  rewritten: number[];
  /** The serial of its last page from another shard. */
  sharedThrough: number;
}

const BATCH = 256;
/** Each batch of rewritten pages costs a model, so it is larger. */
const REWRITTEN_BATCH = 1000;
/** A classifier that falls further behind than this skips pages, so that it trains on recent ones. */
const MAX_BACKLOG = 5000;
const SAVE_EVERY_MS = 30_000;

/**
 * The coordinator's side of the classifier: sends it stored pages, one batch at a time, and adopts its models. Since
 * the pages come from the store, either side can restart.
 */
export class TrainingJob implements Job {
  model: PublishedModel | undefined;
  /** Set when the crawl has nothing left to fetch, so that the last pages are learned and the learner saved. */
  #isFinishing = false;
  /** The serial of the last page that the classifier has; nothing until it has a learner for this crawl. */
  #sent: number | undefined;
  #saved: { through: number; at: number };
  /** The serials of the last page from another shard that the classifier has, and that the model was trained on. */
  #shared: { sent: number; inModel: number };
  #pending: Batch | undefined;
  #lastId = 0;

  constructor(private readonly deps: Dependencies) {
    const { settings } = deps.store;
    const { model } = settings;
    if (model) {
      this.model = published(model.judge, model.through);
      deps.ranking.loadModel(model.ranker);
    }
    this.#saved = { through: settings.get("learner")?.through ?? 0, at: now() };
    const learned = deps.sharing?.table.removedThrough ?? 0;
    this.#shared = { sent: learned, inModel: learned };
  }

  get lacksModel(): boolean {
    return this.#isNeeded && !this.model;
  }

  get lacksExamples(): boolean {
    return this.#isNeeded && this.deps.store.summaries.lastExampleSerial > (this.model?.through ?? 0);
  }

  /** Early on, each page changes the model so much that the next URLs should be chosen by the new one. */
  get isWorthWaitingFor(): boolean {
    const { store, budget } = this.deps;
    return this.#isNeeded && waitsForModel(store.counters.get("pages") + this.#lastShared, budget.limit) &&
      this.#isDue(store.summaries.lastSerial);
  }

  get #isDone(): boolean {
    const { store: { summaries: { lastSerial: last }, starts }, history } = this.deps;
    if (history.rewritten.size || starts.clearedLabels().length) return false;
    return this.model !== undefined && this.model.through >= last && this.#saved.through >= last;
  }

  run(isIdle: boolean): boolean {
    this.#isFinishing = isIdle;
    (this.#pending ??= this.#nextBatch())?.request.sendIfDue();
    return this.#isDone;
  }

  receive(message: ToCoordinator): void {
    if (message.type !== "trained" || message.id !== this.#pending?.request.message.id) return;
    const { hasLearner, model, saved } = message;
    const { through, rewritten, request, sharedThrough } = this.#pending;
    const { store, ranking, history, hasScorer, sharing } = this.deps;
    this.#pending = undefined;
    this.#shared.sent = hasLearner ? sharedThrough : 0;
    this.#sent = hasLearner ? through : undefined;
    if (saved) {
      store.settings.set("learner", { saved, through });
      this.#saved = { through, at: now() };
      sharing?.table.removeThrough(sharedThrough);
      for (const url of request.message.cleared ?? []) store.starts.finishClearing(url);
    }
    if (!model) return;
    const { revised, ...weights } = model;
    store.settings.setModel({ ...weights, through });
    this.model = published(weights.judge, through);
    this.#shared.inModel = sharedThrough;
    ranking.updateModel(weights.ranker);
    for (const id of rewritten) history.rewritten.delete(id);
    for (const verdict of hasScorer ? [] : revised) {
      if (!sharing?.isForeign(verdict.id)) history.revised(verdict.id, verdict);
    }
  }

  get #lastShared(): number {
    return this.deps.sharing?.table.lastSerial ?? 0;
  }

  get #isNeeded(): boolean {
    return this.deps.plan.topics.length > 0;
  }

  #isDue(through: number): boolean {
    const { store, budget, sharing } = this.deps;
    const { inModel } = this.#shared;
    const examples = store.counters.get("example:done");
    if (!this.model) return true;
    if (store.counters.pendingExamples) return false;
    if (through > this.model.through) {
      if (this.lacksExamples) return through >= store.summaries.lastExampleSerial;
      if (this.#isFinishing) return through >= store.summaries.lastSerial;
    }
    if (sharing && sharing.table.lastExampleSerial > inModel) return true;
    return modelIsDue(through - examples + this.#lastShared, this.model.through - examples + inModel, budget.limit);
  }

  #nextBatch(): Batch | undefined {
    const { store: { summaries, settings, starts, urls }, plan: { topics, encoder }, history, outbox, hasScorer } =
      this.deps;
    const last = summaries.lastSerial;
    let after = this.#sent ?? this.#saved.through;
    if (after >= summaries.lastExampleSerial) after = Math.max(after, last - MAX_BACKLOG);
    const cleared = starts.clearedLabels();
    const isUrgent = cleared.length > 0 || this.#isDue(last) || (this.#isFinishing && !this.#isDone);
    if (last - after + this.#lastShared - this.#shared.sent < BATCH && !isUrgent) return undefined;

    const pages = summaries.after(after, BATCH);
    const through = pages.at(-1)?.serial ?? after;
    // The classifier is ahead of the store if the last page was an example that has been cleared.
    const isLast = through >= last;
    // A rewritten page keeps its serial, so it is sent apart, after all new pages.
    const rewritten = this.#isFinishing && isLast ? history.rewritten.values().take(REWRITTEN_BATCH).toArray() : [];
    pages.push(...rewritten.map((id) => summaries.of({ id })!));
    for (const entry of cleared.flatMap((url) => urls.find(url, "page") ?? [])) {
      const page = summaries.of(entry);
      if (page) pages.push(page);
    }
    // What the user's own scorer says is as good as a label.
    for (const page of hasScorer ? pages : []) page.label ??= page.topics;
    const shared = this.deps.sharing?.after(this.#shared.sent, BATCH) ?? { pages: [], through: 0 };
    const save = cleared.length > 0 || (this.#isFinishing ? isLast : now() - this.#saved.at > SAVE_EVERY_MS);
    const start = this.#sent === undefined
      ? { topics, encoder, saved: settings.get("learner")?.saved, resumes: this.#saved.through > 0 }
      : undefined;
    const publish = rewritten.length + cleared.length > 0 ||
      (this.#isDue(through) && shared.pages.length < BATCH);
    const message: TrainingRequest = {
      type: "train",
      crawl: outbox.crawl,
      id: ++this.#lastId,
      start,
      pages: [...pages, ...shared.pages],
      cleared,
      publish,
      save,
    };
    return {
      through,
      rewritten,
      sharedThrough: shared.through,
      request: new PendingRequest(message, (message) => outbox.send("classifier", message)),
    };
  }
}

function published(bytes: Uint8Array, through: number): PublishedModel {
  return { bytes, through, hash: createHash("sha256").update(bytes).digest("base64url").slice(0, 22) };
}
