// The flags of `crawl`, derived from the options schema.
import { type Command, Option } from "commander";
import { flagOf } from "../../core/errors.ts";
import type { InputResult } from "../../core/input/problems.ts";
import { checkOptions, type GivenOptions, type Options, optionsSchema } from "../../core/config/options.ts";
import { resolveEncoder } from "../../core/config/encoder.ts";
import { say } from "../output/terminal.ts";
import { collect } from "./parsers.ts";

/** Each option's heading in the help, and the word that stands for its value. A switch has none. */
const LAYOUT: Record<string, Partial<Record<keyof Options, string>>> = {
  "What to look for:": {
    seeds: "FILE",
    topic: "TEXT",
    topics: "FILE",
    examples: "FILE",
    strategy: "NAME",
    encoder: "MODEL",
    goal: "GOAL",
    searxng: "URL",
    keep: "WHICH",
    documents: "",
    submitForms: "",
    formPages: "N",
  },
  "What to read:": { content: "SELECTOR", ignore: "SELECTOR", field: "NAME=SELECTOR", item: "SELECTOR" },
  "Where to go:": {
    ...{ scope: "SCOPE", include: "GLOB", exclude: "GLOB", maxPages: "N", maxDepth: "N" },
    ...{ regionShare: "SUFFIX=PERCENT", sitemaps: "", robotsTags: "", allowPrivate: "" },
  },
  "How to request:": {
    ...{ delay: "D", perHost: "N", concurrency: "N", timeout: "D", maxBytes: "SIZE", retries: "N" },
    ...{ userAgent: "TEXT", header: "LINE", proxy: "URL" },
  },
  "Pages that scripts build:": { render: "WHEN", browser: "PATH" },
  "Who fetches:": {
    ...{ workers: "N", agent: "URL", pin: "PLACE=LABEL" },
    ...{ nats: "URL", natsCreds: "FILE", natsCa: "FILE", natsCert: "FILE", natsKey: "FILE" },
  },
  "On several machines:": { cluster: "URL", shard: "K/N" },
  "With --goal forms:": { siteDepth: "N", depthPages: "N", formlessPages: "N", sitePages: "N", huntLearning: "" },
  "For recrawls:": { versions: "N", track: "NAME", webhook: "URL", webhookFormat: "FORMAT" },
};

/** On the command line, and in a config file, these name a file that holds the values. */
const FILE_READERS: Record<string, (path: string) => Promise<InputResult<unknown>>> = {
  seeds: async (path) => (await import("../../core/input/seeds.ts")).readSeeds(path),
  topics: async (path) => (await import("../../core/input/topics.ts")).readTopics(path),
  examples: async (path) => (await import("../../core/input/examples.ts")).readExamples(path),
};

/** The options that shape a single request. */
export const REQUEST_FLAGS = [
  "timeout",
  "maxBytes",
  "retries",
  "userAgent",
  "header",
  "proxy",
  "allowPrivate",
] as const;

/** Gives a command the flags of the named crawl options, by default all. `optionsOf` reads their values. */
export function declareCrawlFlags(command: Command, names?: (keyof Options)[]): void {
  const defaults = optionsSchema.parse({});
  for (const [heading, options] of Object.entries(LAYOUT)) {
    for (const [name, word] of Object.entries(options) as [keyof Options, string][]) {
      if (names && !names.includes(name)) continue;
      for (const flag of flagsOf(name, word, defaults[name])) command.addOption(flag.helpGroup(heading));
    }
  }
}

function flagsOf(name: keyof Options, word: string, byDefault: unknown): Option[] {
  const flag = flagOf(name);
  const help = optionsSchema.shape[name].description!;
  if (!word) {
    // Both forms exist, so that either can override a stored option. The help shows the one that changes something.
    return [
      new Option(flag, help).hideHelp(byDefault === true),
      new Option(flag.replace("--", "--no-"), `do not ${help}`).hideHelp(byDefault === false),
    ];
  }
  if (Array.isArray(byDefault) || name === "nats") {
    const text = name in FILE_READERS ? `a file of ${help}` : `${help}; repeatable`;
    return [new Option(`${flag} <${word}>`, text).argParser(collect)];
  }
  return [new Option(`${flag} <${word}>`, byDefault === undefined ? help : `${help} (default: ${byDefault})`)];
}

/** Reads the files that the flags name, and checks all values. Flags win over the config file. */
export async function optionsOf(
  seeds: string[],
  flags: Record<string, unknown>,
  config?: string,
): Promise<GivenOptions> {
  const fromFlags = { ...flags };
  for (const name of Object.keys(FILE_READERS)) {
    if (flags[name]) fromFlags[name] = await readAll(name, flags[name] as string[]);
  }
  if (seeds.length) fromFlags.seeds = seeds.concat(fromFlags.seeds as string[] ?? []);
  const given = checkOptions(fromFlags, flagOf);
  return config === undefined ? given : { ...await optionsOfConfig(config, given), ...given };
}

async function optionsOfConfig(path: string, overridden: GivenOptions): Promise<GivenOptions> {
  const { readConfig } = await import("../../core/input/config.ts");
  const { dirname, resolve } = await import("node:path");
  const { parseSeed } = await import("../../core/input/seed.ts");
  const config = await readConfig(path);
  for (const name of Object.keys(FILE_READERS)) {
    const value = config[name];
    if (name in overridden) delete config[name];
    else if (typeof value === "string" && !(name === "seeds" && parseSeed(value))) {
      config[name] = await readAll(name, [resolve(dirname(path), value)]);
    }
  }
  if (config.encoder && typeof config.encoder === "string") {
    config.encoder = resolveEncoder(config.encoder, dirname(path));
  }
  if (typeof config.browser === "string" && /[\\/]/.test(config.browser)) {
    config.browser = resolve(dirname(path), config.browser);
  }
  return checkOptions(config, (name) => `${path}: ${name}`);
}

async function readAll(name: string, paths: string[]): Promise<unknown[]> {
  const readings = await Promise.all(paths.map(FILE_READERS[name]));
  for (const problem of readings.flatMap((reading) => reading.problems)) say(`warning: ${problem}`);
  return readings.flatMap((reading) => reading.items);
}
