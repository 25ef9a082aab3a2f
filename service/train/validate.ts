import { unpack } from "../../core/util/packing.ts";
import type { StoredSummary } from "../../core/store/summaries.ts";
import type { Store } from "../../core/store/store.ts";
import type { Hyperparameters } from "../../ml/layout/bilstm.ts";
import type { Encoder } from "../../ml/encoder/encoder.ts";
import { decodeLearner } from "../../ml/learner/saved_learner.ts";
import { trainingPagesOf } from "../../ml/learner/stored_pages.ts";
import { FOLDS, type TopicValidation, validate } from "../../ml/learner/validation.ts";

/** How well the model classifies examples that it was not trained on. */
export interface Validation {
  examples: number;
  folds: number;
  topics: TopicValidation[];
  settings: Hyperparameters;
}

/** The crawl's learner as `Learner.save` gave it. The crawl must have one. */
export function savedLearnerOf({ settings }: Store): Uint8Array {
  return unpack(settings.get("learner")!.saved);
}

/** The BiLSTM's hyperparameters in the crawl's learner. */
export function hyperparametersOf(store: Store): Hyperparameters {
  return decodeLearner(savedLearnerOf(store), [], true).hyperparameters;
}

/** Cross-validates on a crawl's examples, under the settings that its learner has. */
export async function crossValidate(
  store: Store,
  examples: StoredSummary[],
  onFold: (fold: number, folds: number) => void,
  encoder?: Encoder,
): Promise<Validation> {
  const settings = hyperparametersOf(store);
  const pages = trainingPagesOf(examples);
  const topics = await validate(store.plan.topics, pages, settings, (done) => onFold(done + 1, FOLDS), encoder);
  return { examples: examples.length, folds: Math.min(FOLDS, examples.length), topics, settings };
}
