import { createHash } from "node:crypto";
import { now } from "../../../core/util/clock.ts";
import { modelIsDue, waitsForModel } from "../../../ml/learner/pacing.ts";
import type { TrainingRequest, TrainingResult } from "../../messages.ts";
import type { Discovery } from "../discovery/links.ts";
import type { Ledger } from "../ledger.ts";
import type { Job } from "./job.ts";
import { PendingRequest } from "./pending_request.ts";

export interface PublishedModel {
  hash: string;
  /** Packed. */
  judge: Uint8Array;
  /** The serial of the last page that it has learned from. */
  through: number;
}

interface Teaching {
  request: PendingRequest<TrainingRequest>;
  /** The serial of its last page. */
  through: number;
}

const BATCH = 256;
/** A classifier that falls further behind than this skips pages, so that its lessons stay recent. */
const MOST_BACKLOG = 5000;
const SAVE_EVERY_MS = 30_000;

/**
 * The coordinator's side of the classifier: feeds it stored pages, one batch at a time, and takes in its models.
 * Since lessons come from the store, either side can restart. Without a topic there is nothing to do.
 */
export class TrainingJob implements Job {
  model: PublishedModel | undefined;
  /** Set when the crawl has nothing left to fetch, so that the last pages are learned and the learner saved. */
  #isFinishing = false;
  /** The serial of the last page that the classifier has; nothing until it has a learner for this crawl. */
  #taught: number | undefined;
  #saved: { through: number; at: number };
  #open: Teaching | undefined;
  #lastId = 0;

  constructor(private readonly ledger: Ledger, private readonly discovery: Discovery) {
    const { settings } = ledger.store;
    const model = settings.get("model");
    if (model) this.#adopt(model);
    this.#saved = { through: settings.get("learner")?.through ?? 0, at: now() };
  }

  get lacksModel(): boolean {
    return this.#isNeeded && !this.model;
  }

  get lacksExamples(): boolean {
    return this.#isNeeded && this.ledger.store.summaries.lastExampleSerial > (this.model?.through ?? 0);
  }

  /** Early on, each page teaches so much that the next grant is better for waiting on the model. */
  get holdsGrants(): boolean {
    const { store, budget } = this.ledger;
    return this.#isNeeded && waitsForModel(store.counters.get("pages"), budget.limit) &&
      this.#isDue(store.summaries.lastSerial);
  }

  get #isDone(): boolean {
    const last = this.ledger.store.summaries.lastSerial;
    return this.model !== undefined && this.model.through >= last && this.#saved.through >= last;
  }

  step(isIdle: boolean): boolean {
    if (!this.#isNeeded) return true;
    this.#isFinishing = isIdle;
    (this.#open ??= this.#nextTeaching())?.request.sendIfDue();
    return this.#isDone;
  }

  receive({ id, enrolled, model, saved }: TrainingResult): void {
    if (id !== this.#open?.request.message.id) return;
    const { through } = this.#open;
    const { store, keepsAll, config } = this.ledger;
    this.#open = undefined;
    this.#taught = enrolled ? through : undefined;
    if (saved) {
      store.settings.set("learner", { saved, through });
      this.#saved = { through, at: now() };
    }
    if (!model) return;
    const { revised, ...weights } = model;
    store.settings.set("model", { ...weights, through });
    this.#adopt({ ...weights, through });
    this.discovery.ranksAreStale = this.ledger.isFocused;
    if (!config.scorer) { for (const verdict of revised) store.pages.revise(verdict.id, verdict, keepsAll); }
  }

  get #isNeeded(): boolean {
    return this.ledger.plan.topics.length > 0;
  }

  #adopt({ judge, ranker, through }: { judge: Uint8Array; ranker: Uint8Array; through: number }): void {
    this.model = { judge, through, hash: createHash("sha256").update(judge).digest("base64url").slice(0, 22) };
    this.ledger.strategy.setModel(ranker);
  }

  #isDue(through: number): boolean {
    const { store, budget, examplesLeft } = this.ledger;
    const examples = store.counters.get("example:done");
    if (!this.model) return true;
    if (through <= this.model.through || examplesLeft) return false;
    if (this.lacksExamples) return through >= store.summaries.lastExampleSerial;
    if (this.#isFinishing) return through === store.summaries.lastSerial;
    return modelIsDue(through - examples, this.model.through - examples, budget.limit);
  }

  #nextTeaching(): Teaching | undefined {
    const { store: { summaries, settings }, plan: { topics }, outbox, config } = this.ledger;
    const last = summaries.lastSerial;
    let after = this.#taught ?? this.#saved.through;
    if (after >= summaries.lastExampleSerial) after = Math.max(after, last - MOST_BACKLOG);
    if (last - after < BATCH && !this.#isDue(last) && !(this.#isFinishing && !this.#isDone)) return undefined;

    const pages = summaries.after(after, BATCH);
    const through = pages.at(-1)?.serial ?? after;
    // What the user's own scorer says is as good as a label.
    if (config.scorer) { for (const page of pages) page.label ??= page.topics; }
    const save = this.#isFinishing ? through === last : now() - this.#saved.at > SAVE_EVERY_MS;
    const enrol = this.#taught === undefined
      ? { topics, saved: settings.get("learner")?.saved, resumes: this.#saved.through > 0 }
      : undefined;
    const publish = this.#isDue(through);
    const message: TrainingRequest = {
      type: "lessons",
      crawl: outbox.crawl,
      id: ++this.#lastId,
      enrol,
      pages,
      publish,
      save,
    };
    return { through, request: new PendingRequest(message, (message) => outbox.send("classifier", message)) };
  }
}
