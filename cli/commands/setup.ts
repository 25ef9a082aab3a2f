import { optionsSchema } from "../../core/config/options.ts";
import type { CommandSpec } from "../command.ts";
import { checked } from "../flags/parsers.ts";
import { say } from "../output/terminal.ts";
import { interruptSignal } from "./interrupt.ts";

/** `godwit setup`. */
export const setupCommand: CommandSpec<{ encoder?: string }> = {
  usage: "setup",
  summary: "download now what other commands would on their first use, to work offline later",
  examples: ["setup", "setup --encoder multilingual"],
  dirHelp: null,
  declare(command) {
    const description = "also this sentence encoder: multilingual, english, or a model's name on Hugging Face";
    command.option("--encoder <MODEL>", description, checked(optionsSchema.shape.encoder));
  },
  async run(_, { encoder }) {
    using interrupt = interruptSignal();
    await (await import("../../service/setup.ts")).setUp(encoder, { notify: say, signal: interrupt.signal });
    say("Godwit has all that it needs to run offline.");
  },
};
