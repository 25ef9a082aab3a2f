import type { Topic } from "../../core/config/topic.ts";
import type { Verdict } from "../contracts.ts";
import type { Encoder } from "../encoder/encoder.ts";
import { createLearner } from "../learner/learner.ts";
import { trainOnPages } from "../learner/train_on_pages.ts";
import { loadRelevanceModel } from "../relevance/model.ts";
import type { Replay } from "./replay.ts";

const MAX_TRAINING_PAGES = 1000;

/** Stands in for labels: classifies every page with one separate model, trained on an even sample of them. */
export async function classifyAll(
  pages: Replay["pages"],
  topics: Topic[],
  encoder?: Encoder,
): Promise<Map<string, Verdict>> {
  const step = Math.ceil(pages.size / MAX_TRAINING_PAGES);
  const sample = [...pages].filter((_, index) => index % step === 0);
  const learner = createLearner(topics, undefined, { encoder });
  const relevanceModel = loadRelevanceModel((await trainOnPages(learner, sample)).relevanceModel);
  return new Map(
    pages.entries().map(([url, page]) => {
      const { scores, topics } = relevanceModel.classify({ ...page, url });
      return [url, { scores, topics }];
    }),
  );
}
