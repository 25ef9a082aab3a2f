import type { Learner, Model } from "../contracts.ts";
import { loadRelevanceModel } from "../relevance/model.ts";
import type { ReplayPage } from "../replay/replay.ts";

/** The model that a learner has once it has read these pages. */
export async function trainOnPages(learner: Learner, pages: [url: string, page: ReplayPage][]): Promise<Model> {
  const relevanceModel = loadRelevanceModel((await learner.publish()).relevanceModel);
  learner.learn(pages.map(([url, page], id) => ({
    ...relevanceModel.classify({ ...page, url }),
    ...{ id, url, depth: 1, evidence: null, title: page.title, links: page.links },
  })));
  return await learner.publish();
}
