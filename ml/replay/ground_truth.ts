import type { Topic } from "../../core/config/topic.ts";
import type { Verdict } from "../contracts.ts";
import { trainOnPages } from "../learner/train_on_pages.ts";
import { loadRelevanceModel } from "../relevance/model.ts";
import { createLearner } from "../learner/learner.ts";
import type { Replay } from "./replay.ts";

const MOST_READ = 1000;

/** Judges every page by one model, which has first read an even sample of them and is no racer's own. */
export async function classifyAll(pages: Replay["pages"], topics: Topic[]): Promise<Map<string, Verdict>> {
  const step = Math.ceil(pages.size / MOST_READ);
  const sample = [...pages].filter((_, index) => index % step === 0);
  const relevanceModel = loadRelevanceModel((await trainOnPages(createLearner(topics), sample)).relevanceModel);
  return new Map(
    pages.entries().map(([url, page]) => {
      const { scores, topics } = relevanceModel.classify({ ...page, url });
      return [url, { scores, topics }];
    }),
  );
}
