import { unpack } from "../../core/util/packing.ts";
import type { StoredSummary } from "../../core/store/summaries.ts";
import type { Store } from "../../core/store/store.ts";
import { followedLinks } from "../../core/page_summary.ts";
import type { Hyperparameters } from "../../ml/relevance/hyperparameters.ts";
import { decodeLearner } from "../../ml/learner/saved_learner.ts";
import { FOLDS, validate } from "../../ml/learner/validation.ts";
import { ProgressLine } from "../../cli/output/progress_line.ts";
import type { Training } from "../../cli/output/training.ts";

/** The crawl's learner as `Learner.save` gave it. The crawl must have one. */
export function savedLearnerOf({ settings }: Store): Uint8Array {
  return unpack(settings.get("learner")!.saved);
}

export function hyperparametersOf(store: Store): Hyperparameters {
  return decodeLearner(savedLearnerOf(store), [], true).hyperparameters;
}

/** Cross-validates on a crawl's examples, under the settings that its learner has. */
export async function assess(store: Store, examples: StoredSummary[]): Promise<Training> {
  const settings = hyperparametersOf(store);
  const lessons = examples.map((summary) => ({ ...summary, links: followedLinks(summary) }));
  using progress = new ProgressLine();
  const onFold = (done: number): void => progress.show(`Cross-validating: fold ${done + 1} of ${FOLDS}`);
  const topics = await validate(store.plan.topics, lessons, settings, onFold);
  return { examples: examples.length, folds: Math.min(FOLDS, examples.length), topics, settings };
}
