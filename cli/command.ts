import { type Command, InvalidArgumentError } from "commander";
import type { z } from "zod";

/** The flags as commander reads them. Every command has `--dir`. */
export type Flags<Own = unknown> = Own & { dir?: string };

/** One command. Its `run` loads the code that does the work, so that `--help` and other commands need not. */
export interface CommandSpec<Own = never> {
  usage: string;
  summary: string;
  examples: string[];
  declare(command: Command): void;
  /** Resolves to the exit status, or to nothing for 0. */
  run(args: string[], flags: Flags<Own>): Promise<number | void>;
}

export const DEFAULT_DIR = "crawl";

/** A parser for a flag's value. */
export function checked<Value>(schema: z.ZodType<Value>): (text: string) => Value {
  return (text) => {
    const result = schema.safeParse(text);
    if (result.success) return result.data;
    throw new InvalidArgumentError(result.error.issues[0].message.replace(/^e(.*?)(, not ".*)?$/s, "E$1."));
  };
}
