import type { Learner, Model } from "./contracts.ts";
import { loadJudge } from "./judge.ts";
import type { ReplayPage } from "./replay.ts";

/** The model that a learner has once it has read these pages. */
export async function modelAfterReading(learner: Learner, pages: [url: string, page: ReplayPage][]): Promise<Model> {
  const judge = loadJudge((await learner.publish()).judge);
  learner.learn(pages.map(([url, page], id) => ({
    ...judge.judge({ ...page, url }),
    ...{ id, url, depth: 1, evidence: null, title: page.title, links: page.links },
  })));
  return await learner.publish();
}
