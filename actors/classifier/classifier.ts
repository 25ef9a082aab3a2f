import type { Link } from "../../core/html/page.ts";
import { pack, packForAnyRuntime, unpack } from "../../core/util/packing.ts";
import { followedLinks } from "../../core/page_summary.ts";
import type { Learner, TrainingPage } from "../../ml/contracts.ts";
import { createLearner } from "../../ml/learner/learner.ts";
import { Mailbox } from "../mailbox.ts";
import {
  type ToClassifier,
  toClassifierSchema,
  type ToCoordinator,
  type TrainingRequest,
  type TrainingResult,
} from "../messages.ts";
import type { Transport } from "../transports/transport.ts";

interface Pupil {
  learner?: Learner;
  /** The answer to the newest request, kept in case that request comes again. */
  answer: TrainingResult;
}

const SENDING_MS = 50;

/** Learns from each crawl's pages, off the crawl's path, and publishes models. */
export class Classifier {
  readonly #mailbox: Mailbox<ToClassifier, ToCoordinator>;
  readonly #pupils = new Map<string, Pupil>();
  #work = Promise.resolve();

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

  #enqueue(job: () => Promise<void>): void {
    this.#work = this.#work.then(job).catch(this.onError);
  }

  async #handle(message: ToClassifier, from: string): Promise<void> {
    if (message.type === "dismissal") return void this.#pupils.delete(message.crawl);
    let pupil = this.#pupils.get(message.crawl);
    if (!pupil || message.id > pupil.answer.id) this.#pupils.set(message.crawl, pupil = await study(message, pupil));
    if (message.id === pupil.answer.id) this.#mailbox.send(from, pupil.answer);
    // Once the first model is on its way, there is nothing to do until the first pages come.
    if (message.enrol) setTimeout(() => this.#enqueue(async () => await pupil.learner?.prepare()), SENDING_MS);
  }
}

async function study({ crawl, id, enrol, pages, publish, save }: TrainingRequest, pupil?: Pupil): Promise<Pupil> {
  // After a restart a late copy of the first request may come before a later one. What lay between is then missing.
  const follows = pupil?.answer.id === id - 1;
  const learner = enrol
    ? createLearner(enrol.topics, enrol.saved && unpack(enrol.saved), { resumes: enrol.resumes })
    : follows
    ? pupil.learner
    : undefined;
  const answer: TrainingResult = { type: "learned", crawl, id, enrolled: learner !== undefined };
  if (!learner) return { answer };

  learner.learn(pages.map(trainingPageOf));
  if (publish) {
    const model = await learner.publish();
    answer.model = { judge: packForAnyRuntime(model.relevanceModel), ranker: model.ranker, revised: model.revised };
  }
  if (save) answer.saved = pack(learner.save());
  return { learner, answer };
}

/** The learner reads the links of only a few pages, so they stay packed until then. */
function trainingPageOf(page: TrainingRequest["pages"][number]): TrainingPage {
  return {
    ...page,
    get links(): Link[] {
      return followedLinks(page);
    },
  };
}
