import type { Learner, Verdict } from "../contracts.ts";
import { loadRelevanceModel } from "../relevance/model.ts";
import type { ReplayPage } from "../replay/replay.ts";

/** Half of the training set, so that each page is still in it for the model that follows its batch. */
const BATCH = 1000;

/** Trains on the pages in batches, as a crawl would, and returns the classifier's last verdict on each. */
export async function trainOnPages(learner: Learner, pages: [url: string, page: ReplayPage][]): Promise<Verdict[]> {
  const verdicts: Verdict[] = [];
  let model = await learner.publish();
  while (verdicts.length < pages.length) {
    const relevanceModel = loadRelevanceModel(model.relevanceModel);
    const batch = pages.slice(verdicts.length, verdicts.length + BATCH).map(([url, page], index) => ({
      ...relevanceModel.classify({ ...page, url }),
      ...{ id: verdicts.length + index, url, depth: 1, evidence: null, title: page.title, links: page.links },
    }));
    verdicts.push(...batch.map(({ scores, topics }) => ({ scores, topics })));
    learner.learn(batch);
    model = await learner.publish();
    for (const { id, ...verdict } of model.revised) verdicts[id] = verdict;
  }
  return verdicts;
}
