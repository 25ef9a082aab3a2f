import { JobError } from "../../core/errors.ts";
import { pack } from "../../core/util/packing.ts";
import type { Store } from "../../core/store/store.ts";
import { createLearner, type TopicLearner } from "../../ml/learner/learner.ts";
import { hasEnoughSamples, MIN_SAMPLES } from "../../ml/relevance/samples.ts";
import { bestOf, type Trial, tune } from "../../ml/tuning/tune.ts";
import { bilstmTask } from "../../ml/tuning/bilstm_task.ts";
import { counted, elapsed } from "../../cli/output/format.ts";
import { ProgressLine } from "../../cli/output/progress_line.ts";
import { say } from "../../cli/output/terminal.ts";
import { hyperparametersOf, savedLearnerOf } from "./validate.ts";

export interface Tuning {
  trials: number;
  seconds: number;
  /** The BiLSTM's cross-validated log loss. */
  lossBefore: number;
  lossAfter: number;
}

/** Tunes the BiLSTM on a crawl's examples, and leaves the crawl with a model that is fitted under the best settings. */
export async function tuneCrawl(store: Store, seconds: number): Promise<Tuning> {
  const { topics } = store.plan;
  const { through } = store.settings.get("learner")!;
  const learner = createLearner(topics, savedLearnerOf(store), { resumes: true });
  const samples = await learner.samples();
  if (!hasEnoughSamples(samples)) {
    throw new JobError(
      `--tune needs at least ${MIN_SAMPLES} examples on topic and as many off. Add some with --examples.`,
    );
  }
  say(`Tuning the BiLSTM for up to ${elapsed(seconds)}.`);
  using progress = new ProgressLine();
  const startedAt = performance.now();
  const spent = (): number => (performance.now() - startedAt) / 1000;
  const onTrial = (trials: Trial[]): void =>
    progress.show(
      `${counted(trials.length, "trial")} in ${elapsed(spent())}: ` +
        `log loss ${bestOf(trials).loss.toFixed(3)}, from ${trials[0].loss.toFixed(3)}`,
    );
  const trials = await tune({ ...bilstmTask(samples, hyperparametersOf(store)), onTrial }, { limit: seconds, spent });
  const best = bestOf(trials);
  const tuning = { trials: trials.length, seconds: spent(), lossBefore: trials[0].loss, lossAfter: best.loss };
  learner.useHyperparameters(best.settings);
  await publishInto(store, learner, through);
  return tuning;
}

async function publishInto(store: Store, learner: TopicLearner, through: number): Promise<void> {
  const { relevanceModel, ranker, revised } = await learner.publish();
  store.transaction(() => {
    store.settings.set("learner", { saved: pack(learner.save()), through });
    store.settings.set("model", { judge: pack(relevanceModel), ranker, through });
    for (const verdict of revised) store.pages.revise(verdict.id, verdict, store.plan.keep === "all");
  });
}
