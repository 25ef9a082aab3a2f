import type { OptionValues } from "commander";
import { agentCommand } from "./agent.ts";
import { changesCommand } from "./changes.ts";
import type { CommandSpec } from "../command.ts";
import { compareCommand } from "./compare.ts";
import { crawlCommand } from "./crawl.ts";
import { exportCommand } from "./export.ts";
import { getCommand } from "./get.ts";
import { inspectCommand } from "./inspect.ts";
import { mcpCommand } from "./mcp.ts";
import { mergeCommand } from "./merge.ts";
import { recrawlCommand } from "./recrawl.ts";
import { searchCommand } from "./search.ts";
import { serveCommand } from "./serve.ts";
import { setupCommand } from "./setup.ts";
import { statusCommand } from "./status.ts";
import { trainCommand } from "./train.ts";

/** In the order in which `--help` lists them. */
export const COMMANDS = [
  crawlCommand,
  statusCommand,
  searchCommand,
  exportCommand,
  recrawlCommand,
  changesCommand,
  mergeCommand,
  getCommand,
  inspectCommand,
  trainCommand,
  compareCommand,
  serveCommand,
  mcpCommand,
  agentCommand,
  setupCommand,
] as CommandSpec<OptionValues>[];
