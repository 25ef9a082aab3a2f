import { existsSync } from "node:fs";
import { JobError } from "../../core/errors.ts";
import { safeJson } from "../../core/export/write.ts";
import { parseSeed } from "../../core/input/seed.ts";
import { holdsCrawl, openForReading } from "../../core/store/folder.ts";
import { DEFAULT_DIR, type Flags } from "../../cli/command.ts";
import type { InspectFlags } from "../../cli/commands/inspect.ts";
import { optionsOf } from "../../cli/flags/crawl_options.ts";
import { print } from "../../cli/output/terminal.ts";
import { findUrl, urlStatusOf } from "./url_status.ts";
import { fetchPage, requestOptionsOf } from "./fetch_page.ts";
import { describeInspection, type Inspection } from "../../cli/output/inspection.ts";
import { Scorer } from "./scorer.ts";
import { type LoadedPage, pageInFile, storedPage } from "./load_page.ts";

export async function inspect(target: string, flags: Flags<InspectFlags>): Promise<void> {
  const { dir: named, model, base, all = false, json, ...rest } = flags;
  const dir = named ?? DEFAULT_DIR;
  const given = await optionsOf([], rest);
  const seed = existsSync(target) ? undefined : parseSeed(target);
  using store = named !== undefined || holdsCrawl(dir) ? await openForReading(dir) : undefined;
  const scorer = await Scorer.of(given, model, store);
  const entry = seed && store && findUrl(store, seed);
  const crawl = entry && { dir, ...urlStatusOf(store!, entry), rank: scorer.rankInQueue(entry) };
  const show = (found: Inspection): void => print(json ? safeJson(found) : describeInspection(found, all));

  function sight(): LoadedPage | Promise<LoadedPage> {
    if (!seed) return pageInFile(target, base, given);
    const stored = entry && await storedPage(store!, entry.url);
    return stored ?? fetchPage(target, { ...store && requestOptionsOf(store, dir, entry?.url ?? seed.url), ...given });
  }

  try {
    const { page, ...origin } = await sight();
    show({ crawl, page: { ...origin, ...page, ...await scorer.score(origin.url, page) } });
  } catch (error) {
    // What the crawl knows of the URL is worth showing without the page.
    if (crawl && error instanceof JobError) show({ crawl });
    throw error;
  }
}
