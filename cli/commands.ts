import type { OptionValues } from "commander";
import type { CommandSpec } from "./command.ts";
import { crawlCommand } from "./crawl.ts";
import { exportCommand } from "./export.ts";
import { searchCommand } from "./search.ts";
import { statusCommand } from "./status.ts";

/** In the order in which `--help` lists them. */
export const COMMANDS = [crawlCommand, statusCommand, searchCommand, exportCommand] as CommandSpec<OptionValues>[];
