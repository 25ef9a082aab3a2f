import { keepsAllPages } from "../../core/config/plan.ts";
import { JobError } from "../../core/errors.ts";
import { pack } from "../../core/util/packing.ts";
import type { Store } from "../../core/store/store.ts";
import type { Encoder } from "../../ml/encoder/encoder.ts";
import type { Hyperparameters } from "../../ml/layout/bilstm.ts";
import { MIN_SAMPLES, scarcerCountOf } from "../../ml/layout/page_kinds.ts";
import { createLearner, type TopicLearner } from "../../ml/learner/learner.ts";
import { bestOf, type Trial, tune } from "../../ml/tuning/tune.ts";
import { bilstmTask } from "../../ml/tuning/bilstm_task.ts";
import { hyperparametersOf, savedLearnerOf } from "./validate.ts";

/** The outcome of a hyperparameter search. */
export interface Tuning {
  trials: number;
  seconds: number;
  /** The BiLSTM's cross-validated log loss. */
  lossBefore: number;
  lossAfter: number;
}

/** How a hyperparameter search reports while it runs. */
export interface TuningHooks {
  onTuningStart(): void;
  onTrial(soFar: Tuning): void;
}

/** Tunes the BiLSTM on a crawl's examples, and leaves the crawl with a model that is fitted under the best settings. */
export async function tuneCrawl(store: Store, seconds: number, hooks: TuningHooks, encoder?: Encoder): Promise<Tuning> {
  const { topics } = store.plan;
  const { through } = store.settings.get("learner")!;
  const learner = createLearner(topics, savedLearnerOf(store), { resumes: true, encoder });
  const samples = learner.samples();
  if (scarcerCountOf(samples.flat()) < MIN_SAMPLES) {
    throw new JobError(
      `--tune needs at least ${MIN_SAMPLES} examples on topic and as many off. Add some with --examples.`,
    );
  }
  hooks.onTuningStart();
  const startedAt = performance.now();
  const spent = (): number => (performance.now() - startedAt) / 1000;
  const summaryOf = (trials: Trial<Hyperparameters>[]): Tuning => (
    { trials: trials.length, seconds: spent(), lossBefore: trials[0].loss, lossAfter: bestOf(trials).loss }
  );
  const onTrial = (trials: Trial<Hyperparameters>[]): void => hooks.onTrial(summaryOf(trials));
  const trials = await tune({ ...bilstmTask(samples, hyperparametersOf(store)), onTrial }, { limit: seconds, spent });
  const tuning = summaryOf(trials);
  learner.useHyperparameters(bestOf(trials).settings);
  await saveModel(store, learner, through);
  return tuning;
}

async function saveModel(store: Store, learner: TopicLearner, through: number): Promise<void> {
  const { relevanceModel, ranker, revised } = await learner.publish();
  store.transaction(() => {
    store.settings.set("learner", { saved: pack(learner.save()), through });
    store.settings.setModel({ judge: pack(relevanceModel), ranker, through });
    for (const verdict of revised) store.pages.revise(verdict.id, verdict, keepsAllPages(store.plan));
  });
}
