import type { Learner, Model } from "../contracts.ts";
import { loadRelevanceModel } from "../relevance/model.ts";
import type { ReplayPage } from "../replay/replay.ts";

/** Classifies the pages with the learner's current model, trains on them, and returns the next model. */
export async function trainOnPages(learner: Learner, pages: [url: string, page: ReplayPage][]): Promise<Model> {
  const relevanceModel = loadRelevanceModel((await learner.publish()).relevanceModel);
  learner.learn(pages.map(([url, page], id) => ({
    ...relevanceModel.classify({ ...page, url }),
    ...{ id, url, depth: 1, evidence: null, title: page.title, links: page.links },
  })));
  return await learner.publish();
}
