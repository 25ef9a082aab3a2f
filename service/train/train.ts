import { InputError, JobError } from "../../core/errors.ts";
import { writeChunks } from "../../core/export/destination.ts";
import { safeJson } from "../../core/export/write.ts";
import type { GivenOptions } from "../../core/config/options.ts";
import { failedExamples, fetchedExamples } from "../../core/store/examples.ts";
import { holdsCrawl, openForReading, openForWriting } from "../../core/store/folder.ts";
import type { Store } from "../../core/store/store.ts";
import { TRAINING_SET_SIZE } from "../../ml/learner/training_set.ts";
import { encodeModelFile } from "../../ml/learner/model_file.ts";
import { DEFAULT_DIR, type Flags } from "../../cli/command.ts";
import { EXIT } from "../../cli/commands/exit.ts";
import { counted } from "../../cli/output/format.ts";
import { describeFailure } from "../inspect/url_status.ts";
import { optionsOf } from "../../cli/flags/crawl_options.ts";
import { commandLine, dirFlag, print, quoted, say } from "../../cli/output/terminal.ts";
import { DEFAULT_TUNING_SECONDS, type TrainFlags } from "../../cli/commands/train.ts";
import { assess, savedLearnerOf } from "./validate.ts";
import { learnExamples } from "../../cli/train/learn_examples.ts";
import { describeTraining } from "../../cli/output/training.ts";

const LISTED_FAILURES = 10;

export async function train(flags: Flags<TrainFlags>): Promise<number | void> {
  const { dir = DEFAULT_DIR, tune, time, out, json, ...rest } = flags;
  const given = await optionsOf([], rest);
  if (time !== undefined && !tune) {
    throw new InputError("--time limits the search of --tune. Add that, or leave it out.");
  }
  if (out === "-") throw new InputError("A model is not for standard output. Name a file with --out.");
  if (await hasToLearn(dir, given)) {
    if (given.examples) say(`Fetching ${counted(given.examples.length, "example")} into ${dir}.`);
    const { reason, obstacles } = await learnExamples(dir, given);
    if (reason === "stopped") return EXIT.interrupted;
    for (const obstacle of obstacles) say(`warning: Examples are left unfetched at ${obstacle}`);
  }

  using store = await (tune ? openForWriting : openForReading)(dir);
  const examples = fetchedExamples(store, TRAINING_SET_SIZE);
  const onlySaves = out !== undefined && !given.examples && !tune;
  if (given.examples) warnOfFailures(store);
  if (!examples.length && !onlySaves) {
    if (given.examples) throw new JobError("No example could be fetched.");
    throw new InputError(`The crawl in ${dir} has no examples. Give --examples, or only --out to save its model.`);
  }
  const tuning = tune && await (await import("./tune.ts")).tuneCrawl(store, time ?? DEFAULT_TUNING_SECONDS);
  if (out !== undefined) {
    await writeChunks([encodeModelFile({ topics: store.plan.topics, learner: savedLearnerOf(store) })], out);
  }
  if (!onlySaves) {
    const training = { ...await assess(store, examples), tuning };
    print(json ? safeJson(training) : describeTraining(training));
    say("");
  }
  say(nextStep(dir, out));
}

function nextStep(dir: string, out?: string): string {
  if (out !== undefined) return `Wrote ${out}. Next:\n  ${commandLine(`crawl URL --model ${quoted(out)} --dir NEW`)}`;
  return `Next:\n  ${commandLine(`crawl URL${dirFlag(dir)}`)}`;
}

/** A crawl that has a model and gets nothing new is only read, so its model can be saved while it runs. */
async function hasToLearn(dir: string, given: GivenOptions): Promise<boolean> {
  if (given.examples) return true;
  if (!holdsCrawl(dir)) {
    throw new InputError(`There is no crawl in ${dir} to train. Give --examples FILE, or another --dir.`);
  }
  using store = await openForReading(dir);
  if (!store.plan.topics.length) throw new InputError(`The crawl in ${dir} has no topic, and so no model.`);
  return Object.keys(given).length > 0 || !store.settings.get("learner");
}

function warnOfFailures(store: Store): void {
  const failures = failedExamples(store);
  const unlisted = failures.splice(LISTED_FAILURES).length;
  for (const failure of failures) say(`warning: The example ${failure.url} is left out: ${describeFailure(failure)}.`);
  if (unlisted) say(`warning: And ${unlisted} more; \`export --what failures\` lists them.`);
}
