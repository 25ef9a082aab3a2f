import type { Store } from "../../core/store/store.ts";
import { unpack } from "../../core/util/packing.ts";
import type { Encoder } from "../../ml/encoder/encoder.ts";
import { createLearner, type TopicLearner } from "../../ml/learner/learner.ts";
import { trainingPagesOf } from "../../ml/learner/stored_pages.ts";
import { TRAINING_SET_SIZE } from "../../ml/learner/training_set.ts";

/** A copy of a crawl's learner. That is saved only now and then, so it is also given the newest pages since. */
export function learnerOf({ plan, settings, summaries }: Store, encoder?: Encoder): TopicLearner {
  const { saved, through = 0 } = settings.get("learner") ?? {};
  const learner = createLearner(plan.topics, saved && unpack(saved), { resumes: through > 0, encoder });
  const after = Math.max(through, summaries.lastSerial - TRAINING_SET_SIZE);
  learner.learn(trainingPagesOf(summaries.after(after, TRAINING_SET_SIZE)));
  return learner;
}
