import { startCrawl } from "../crawl.ts";
import { JobError } from "../../core/errors.ts";
import { parseSeed } from "../../core/input/seed.ts";
import type { GivenOptions } from "../../core/config/options.ts";
import { readSecrets } from "../../core/config/secrets.ts";
import { openForReading } from "../../core/store/folder.ts";
import type { Store } from "../../core/store/store.ts";
import { originOf } from "../../core/url/normalize.ts";
import { describeFailure } from "../describe_failure.ts";
import { findUrl } from "./url_status.ts";
import { type LoadedPage, storedPage } from "./load_page.ts";

/** How a fetch reports, and how it is stopped. */
export interface FetchHooks {
  notify(message: string): void;
  /** Gets a way to stop the fetch. Its result is disposed of when the fetch is over. */
  onFetch(stop: () => void): Disposable;
}

/** Stores the seed alone, whatever it is about and whatever its robots tags say. */
const ONE_PAGE = {
  ...{ topic: [], topics: [], maxDepth: 0, robotsTags: false, workers: 1 },
  // The caller runs the selectors on the stored body.
  ...{ content: "", ignore: [], field: [], item: "" },
} satisfies GivenOptions;

/** Fetches one page by a crawl in a folder of its own, so every rule for a seed holds. */
export async function fetchPage(
  target: string,
  given: GivenOptions,
  { notify, onFetch }: FetchHooks,
): Promise<LoadedPage> {
  const dir = await Deno.makeTempDir({ prefix: "godwit-" });
  const seed = parseSeed(target, (given.render ?? "never") !== "never")!;
  try {
    const crawl = await startCrawl(dir, { ...given, ...ONE_PAGE, seeds: [target] }, { notify });
    using _ = onFetch(crawl.stop);
    const { ending } = await crawl.ended;
    using store = await openForReading(dir);
    const loaded = await storedPage(store, findUrl(store, seed)!.url);
    const [failure] = store.corpus.failures();
    if (loaded) return { ...loaded, source: "request" };
    const fallback = ending.reason === "stopped" ? "interrupted" : "it is a sitemap or a feed, not a page";
    throw new JobError(
      `Cannot fetch ${seed.url}: ${failure ? describeFailure(failure) : ending.obstacles[0] ?? fallback}.`,
    );
  } finally {
    await Deno.remove(dir, { recursive: true });
  }
}

/** How a stored crawl would ask for `url`. Its headers and logins go only to the origins of its own seeds. */
export function requestOptionsOf(store: Store, dir: string, url: string): GivenOptions {
  const { delay, timeout, maxBytes, retries, userAgent, allowPrivate, render = "never", browser } = store.plan;
  const { header, logins, proxy } = readSecrets(dir);
  const login = logins[originOf(url)];
  const isOwn = [...store.starts.all()].some(({ origin, role }) => role === "seed" && origin === originOf(url));
  const own = login ? [`Authorization: ${login}`, ...header] : header;
  const request = { delay, timeout, maxBytes, retries, userAgent, allowPrivate, proxy };
  return { ...request, render, browser, header: isOwn ? own : [] };
}
