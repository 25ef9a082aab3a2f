import { existsSync } from "node:fs";
import type { GivenOptions } from "../../core/config/options.ts";
import { makePlan } from "../../core/config/plan.ts";
import { JobError } from "../../core/errors.ts";
import { FetchError } from "../../core/fetch_error.ts";
import { checkSelectors } from "../../core/fields/check.ts";
import { withChosenText } from "../../core/fields/chosen_text.ts";
import { type Row, selectorsOf } from "../../core/fields/selectors.ts";
import { ValueReader, type Values } from "../../core/fields/value_reader.ts";
import { parseSeed } from "../../core/input/seed.ts";
import { openForReading } from "../../core/store/folder.ts";
import { openEncoder } from "../encoder.ts";
import { preparePackages } from "../packages.ts";
import { withModel } from "../model.ts";
import type { LinkRank } from "./link_ranks.ts";
import { type LoadedPage, pageInFile, requestedPage, storedPage } from "./load_page.ts";
import { requestOptionsOf } from "./request_options.ts";
import { Scorer, type Scoring } from "./scorer.ts";
import { findUrl, type UrlStatus, urlStatusOf } from "./url_status.ts";

/** What to inspect, and by what to score it. */
export interface InspectRequest {
  /** A URL, or the path of a file. */
  target: string;
  /** The crawl whose model, stored pages and request options are used. */
  dir?: string;
  /** A model file, which takes the place of the crawl's model. */
  model?: string;
  /** The URL that a file came from. */
  base?: string;
  given: GivenOptions;
}

/** How an inspection reports, and how its fetch is stopped. */
export interface InspectHooks {
  notify(message: string): void;
  /** Gets a way to stop the fetch. Its result is disposed of when the fetch is over. */
  onFetch?(stop: () => void): Disposable;
}

/** A parsed page with its scores, and where it came from. */
export type InspectedPage =
  & Omit<LoadedPage, "page" | "response">
  & Omit<LoadedPage["page"], keyof Scoring>
  & Scoring
  & Values
  & {
    /** Only with `item`. */
    items?: Row[];
  };

/** What is known of one URL or file. */
export interface Inspection {
  /** If the crawl knows the URL. `rank` is for a queued URL, and `taken` for the link to a fetched page. */
  crawl?: UrlStatus & { dir: string; rank?: LinkRank; taken?: LinkRank };
  page?: InspectedPage;
  /** Why there is no page. */
  error?: JobError;
}

/** Reads, parses and scores one page. If that fails but the crawl knows the URL, the error is returned, not thrown. */
export async function inspect(request: InspectRequest, hooks: InspectHooks): Promise<Inspection> {
  const { target, dir, model, base, given } = request;
  await checkSelectors(given);
  using store = dir === undefined ? undefined : await openForReading(dir);
  const render = given.render ?? store?.plan.render ?? "never";
  const seed = existsSync(target) ? undefined : parseSeed(target, render !== "never");
  const options = await withModel(given, model, hooks.notify);
  const named = makePlan(options.given);
  const plan = named.topics.length ? named : store?.plan;
  const documents = given.documents ?? store?.plan.documents ?? false;
  await preparePackages({ topics: plan?.topics, documents }, hooks);
  await using encoder = await openEncoder(plan?.encoder, hooks.notify);
  const scorer = await Scorer.of(options, store, encoder);
  const entry = seed && store && findUrl(store, seed);
  const crawl = entry && {
    dir: dir!,
    ...urlStatusOf(store!, entry),
    rank: scorer.links.inQueue(entry),
    taken: scorer.links.whenFetched(entry),
  };

  async function load(): Promise<LoadedPage> {
    if (!seed) return pageInFile(target, base, { ...given, documents });
    const stored = entry && await storedPage(store!, entry.url);
    // The stored copy does not answer a call for the other kind.
    if (stored && (!given.render || stored.rendered === (render !== "never"))) return stored;
    const controller = new AbortController();
    using _ = hooks.onFetch?.(() => controller.abort());
    return await requestedPage(
      target,
      { ...store && requestOptionsOf(store, dir!, entry?.url ?? seed.url), ...given, documents },
      { notify: hooks.notify, signal: controller.signal },
    );
  }

  try {
    const loaded = await load();
    const { page: found, response, ...origin } = loaded;
    const reader = new ValueReader(selectorsOf({ ...store?.plan, ...given }));
    const { foundText: _, signals: __, ...page } = await withChosenText(found, response, reader.selectors);
    const { rows, ...values } = await reader.read(response);
    for (const warning of reader.warnings) hooks.notify(warning);
    const items = reader.selectors.item ? rows : undefined;
    return { crawl, page: { ...origin, ...page, ...values, items, ...await scorer.score({ ...loaded, page }) } };
  } catch (error) {
    if (error instanceof FetchError) throw new JobError(`Cannot read ${target}: ${error.message}.`);
    if (crawl && error instanceof JobError) return { crawl, error };
    throw error;
  }
}
