import type { Command } from "commander";

/** The flags as commander reads them. Every command has `--dir`. */
export type Flags<Own = unknown> = Own & { dir?: string };

/** One command. Its `run` loads the code that does the work, so that `--help` and other commands need not. */
export interface CommandSpec<Own = never> {
  usage: string;
  summary: string;
  examples: string[];
  /** What `--dir` names, if not one crawl's folder. Null for a command that has no use for it. */
  dirHelp?: string | null;
  declare(command: Command): void;
  /** Resolves to the exit status, or to nothing for 0. */
  run(args: string[], flags: Flags<Own>): Promise<number | void>;
}

/** The crawl's folder when `--dir` is not given. */
export const DEFAULT_DIR = "crawl";

/** The exit statuses. */
export const EXIT = {
  /** Also when some pages failed. */
  done: 0,
  failed: 1,
  usage: 2,
  /** By Ctrl-C, as shells count it. */
  interrupted: 130,
} as const;
