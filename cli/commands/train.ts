import { duration } from "../../core/config/quantities.ts";
import { checked, type CommandSpec } from "../command.ts";
import { declareCrawlFlags, REQUEST_FLAGS } from "../some_flags.ts";

export interface TrainFlags {
  tune?: true;
  time?: number;
  out?: string;
  json?: boolean;
}

export const DEFAULT_TUNING_SECONDS = 60;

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
      "delay",
      "perHost",
      "workers",
      ...REQUEST_FLAGS,
    ]);
  },
  run: async (_, flags) => await (await import("../../service/train/train.ts")).train(flags),
};
