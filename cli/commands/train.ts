import { duration } from "../../core/config/quantities.ts";
import type { GivenOptions } from "../../core/config/options.ts";
import { InputError } from "../../core/errors.ts";
import type { Ending } from "../../core/store/status.ts";
import { type CommandSpec, DEFAULT_DIR, EXIT } from "../command.ts";
import { declareCrawlFlags, optionsOf, REQUEST_FLAGS } from "../flags/crawl_options.ts";
import { checked } from "../flags/parsers.ts";
import { counted, elapsed } from "../output/format.ts";
import { ProgressLine, withProgressLine } from "../output/progress_line.ts";
import { commandLine, dirFlag, FRAME_MS, print, printJson, quoted, say } from "../output/terminal.ts";
import { describeTraining, describeTrials } from "../output/training.ts";
import { interruptSignal } from "./interrupt.ts";

interface TrainFlags {
  tune?: true;
  time?: number;
  out?: string;
  json?: boolean;
}

const DEFAULT_TUNING_SECONDS = 60;

/** `godwit train`. */
export const trainCommand: CommandSpec<TrainFlags> = {
  usage: "train",
  summary: "fit the relevance model to examples, tune it, or save it to a file",
  examples: [
    'train --examples examples.csv --topic "birds=bird migration"',
    "train --tune --time 5m    # on the examples that ./crawl already has",
    "train --dir birds --out birds.model",
    "crawl example.org --model birds.model --dir more-birds",
  ],
  declare(command) {
    command
      .option("--tune", "search for the BiLSTM's hyperparameters with a bird swarm")
      .option("--time <D>", `the search's time limit (default: ${DEFAULT_TUNING_SECONDS})`, checked(duration()))
      .option("--out <FILE>", "save the model, for `crawl --model`")
      .option("--json", "print the report as one JSON object");
    declareCrawlFlags(command, [
      "examples",
      "topic",
      "topics",
      "strategy",
      "encoder",
      "delay",
      "perHost",
      "workers",
      ...REQUEST_FLAGS,
    ]);
  },
  async run(_, { dir = DEFAULT_DIR, tune, time, out, json, ...flags }) {
    const given = await optionsOf([], flags);
    if (time !== undefined && !tune) {
      throw new InputError("--time limits the search of --tune. Add that, or leave it out.");
    }
    if (out === "-") throw new InputError("A model is not for standard output. Name a file with --out.");
    if (given.examples) say(`Fetching ${counted(given.examples.length, "example")} into ${dir}.`);
    const ending = await learn(dir, given);
    if (ending?.reason === "stopped") return EXIT.interrupted;
    for (const obstacle of ending?.obstacles ?? []) say(`warning: Examples are left unfetched at ${obstacle}`);

    const { train } = await import("../../service/train/train.ts");
    const tuneSeconds = tune && (time ?? DEFAULT_TUNING_SECONDS);
    const training = await withProgressLine((progress) =>
      train(dir, { hasNewExamples: Boolean(given.examples), tuneSeconds, out }, {
        notify: say,
        onTuningStart: () => say(`Tuning the BiLSTM for up to ${elapsed(tuneSeconds!)}.`),
        onTrial: (soFar) => progress.show(describeTrials(soFar)),
        onFold: (fold, folds) => progress.show(`Cross-validating: fold ${fold} of ${folds}`),
      })
    );
    if (training) {
      if (json) await printJson(training);
      else print(describeTraining(training));
      say("");
    }
    say(nextStep(dir, out));
  },
};

async function learn(dir: string, given: GivenOptions): Promise<Ending | undefined> {
  const { learnExamples } = await import("../../service/train/train.ts");
  const startedAt = Date.now();
  using interrupt = interruptSignal();
  using progress = new ProgressLine();
  const show = (): void => progress.show(`Fetching and learning: ${Math.round((Date.now() - startedAt) / 1000)} s`);
  const timer = setInterval(show, FRAME_MS);
  const notify = (message: string): void => progress.notice(message);
  return await learnExamples(dir, given, { notify, signal: interrupt.signal }).finally(() => clearInterval(timer));
}

function nextStep(dir: string, out?: string): string {
  if (out !== undefined) return `Wrote ${out}. Next:\n  ${commandLine(`crawl URL --model ${quoted(out)} --dir NEW`)}`;
  return `Next:\n  ${commandLine(`crawl URL${dirFlag(dir)}`)}`;
}
