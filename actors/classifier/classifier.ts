import { LRUCache } from "lru-cache";
import { pack, packForAnyRuntime, unpack } from "../../core/util/packing.ts";
import type { Learner } from "../../ml/contracts.ts";
import { createLearner } from "../../ml/learner/learner.ts";
import { trainingPagesOf } from "../../ml/learner/stored_pages.ts";
import { Mailbox } from "../mailbox.ts";
import {
  type CrawlError,
  crawlError,
  type ToClassifier,
  toClassifierSchema,
  type ToCoordinator,
  type TrainingRequest,
  type TrainingResult,
} from "../messages.ts";
import type { Transport } from "../transports/transport.ts";
import { SharedEncoders } from "./shared_encoders.ts";

interface CrawlState {
  learner?: Learner;
  /** The newest request and its answer, kept in case that request comes again. */
  requestId: number;
  answer: TrainingResult | CrawlError;
}

/** The time that an answer is given to leave, before the Worker gets busy. */
const SENDING_MS = 50;
const DISMISSALS_KEPT = 1000;

/** Trains on each crawl's pages, off the crawl's path, and publishes models. */
export class Classifier {
  readonly #mailbox: Mailbox<ToClassifier, ToCoordinator>;
  readonly #crawls = new Map<string, CrawlState>();
  readonly #encoders = new SharedEncoders();
  /** A late copy of a request must not load an encoder that nobody would release. */
  readonly #dismissed = new LRUCache<string, true>({ max: DISMISSALS_KEPT });
  #work = Promise.resolve();

  /** `onError` is for a failed transport. An error in training goes to its crawl's coordinator. */
  constructor(transport: Transport, private readonly onError: (error: unknown) => void) {
    this.#mailbox = new Mailbox(transport, toClassifierSchema);
    this.#mailbox.listen({
      message: (message, { from }) => this.#enqueue(() => this.#handle(message, from)),
      error: onError,
    });
  }

  close(): Promise<void> {
    return this.#mailbox.close();
  }

  #enqueue(task: () => Promise<void>): void {
    this.#work = this.#work.then(task).catch(this.onError);
  }

  async #handle(message: ToClassifier, from: string): Promise<void> {
    const { crawl } = message;
    if (message.type === "dismissal") {
      this.#crawls.delete(crawl);
      this.#dismissed.set(crawl, true);
      return await this.#encoders.release(crawl);
    }
    if (this.#dismissed.has(crawl)) return;
    let state = this.#crawls.get(crawl);
    if (!state || message.id > state.requestId) {
      state = await train(message, this.#encoders, state).catch((error) => ({
        requestId: message.id,
        answer: crawlError(crawl, error),
      }));
      this.#crawls.set(crawl, state);
    }
    if (message.id === state.requestId) this.#mailbox.send(from, state.answer);
    if (!message.start) return;
    // There is nothing else to do until the first pages come.
    const prepare = async (): Promise<void> => await this.#crawls.get(crawl)?.learner?.prepare();
    const report = (error: unknown): void => this.#mailbox.send(from, crawlError(crawl, error));
    setTimeout(() => this.#enqueue(() => prepare().catch(report)), SENDING_MS);
  }
}

async function train(request: TrainingRequest, encoders: SharedEncoders, previous?: CrawlState): Promise<CrawlState> {
  const { crawl, id, start, pages, cleared = [], publish, save } = request;
  // After a restart, a late copy of the first request may come before a later one. What lay between is then missing.
  const continued = previous?.requestId === id - 1 ? previous.learner : undefined;
  const encoder = start?.encoder ? await encoders.acquire(start.encoder, crawl) : undefined;
  const learner = start
    ? createLearner(start.topics, start.saved && unpack(start.saved), { resumes: start.resumes, encoder })
    : continued;
  const answer: TrainingResult = { type: "trained", crawl, id, hasLearner: learner !== undefined };
  if (!learner) return { requestId: id, answer };

  learner.forget(cleared);
  learner.learn(trainingPagesOf(pages));
  if (publish) {
    const model = await learner.publish();
    answer.model = { judge: packForAnyRuntime(model.relevanceModel), ranker: model.ranker, revised: model.revised };
  }
  if (save) answer.saved = pack(learner.save());
  return { learner, requestId: id, answer };
}
