import type { OptionValues } from "commander";
import { agentCommand } from "./agent.ts";
import type { CommandSpec } from "./command.ts";
import { compareCommand } from "./compare.ts";
import { crawlCommand } from "./crawl.ts";
import { exportCommand } from "./export.ts";
import { inspectCommand } from "./inspect.ts";
import { searchCommand } from "./search.ts";
import { statusCommand } from "./status.ts";
import { trainCommand } from "./train.ts";

/** In the order in which `--help` lists them. */
export const COMMANDS = [
  crawlCommand,
  statusCommand,
  searchCommand,
  exportCommand,
  inspectCommand,
  trainCommand,
  compareCommand,
  agentCommand,
] as CommandSpec<OptionValues>[];
