import type { CommandSpec } from "./command.ts";

export interface TrainFlags {
  out?: string;
}

export const trainCommand: CommandSpec<TrainFlags> = {
  usage: "train",
  summary: "fit the relevance model to examples, or save a crawl's model",
  examples: ["train --dir birds --out birds.model"],
  declare(command) {
    command.requiredOption("--out <FILE>", "save the model, for `crawl --model`");
  },
  run: async (_, flags) => await (await import("./train/run.ts")).train(flags),
};
