import { Command } from "commander";
import type { Options } from "../core/config/options.ts";
import { declareOptionFlags } from "./flags/crawl_options.ts";

/** The flags that shape a single request. */
export const REQUEST_FLAGS = [
  "timeout",
  "maxBytes",
  "retries",
  "userAgent",
  "header",
  "proxy",
  "allowPrivate",
] as const;

/** Gives a command some of the flags of `crawl`. `optionsOf` reads their values. */
export function declareCrawlFlags(command: Command, names: (keyof Options)[]): void {
  const crawl = new Command();
  declareOptionFlags(crawl);
  for (const option of crawl.options) {
    if (names.some((name) => name === option.attributeName())) command.addOption(option);
  }
}
