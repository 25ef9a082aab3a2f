import { fieldError, JobError } from "../core/errors.ts";
import { markdownOf } from "../core/export/page_markdown.ts";
import type { PageRecord } from "../core/export/records.ts";
import { FetchError } from "../core/fetch_error.ts";
import { selectorsOf } from "../core/fields/selectors.ts";
import { parseSeed } from "../core/input/seed.ts";
import type { Store } from "../core/store/store.ts";
import { describeFailure } from "./describe_failure.ts";
import { findUrl, redirectsFrom } from "./inspect/url_status.ts";

/** A page's main content. */
export interface PageMarkdown extends Pick<PageRecord, "url" | "title" | "fetchedAt" | "reserved"> {
  markdown: string;
}

/** The stored page that a URL led to. The URL may name a section. Throws an `InputError` that says why there is none. */
export async function storedMarkdown(store: Store, target: string): Promise<PageMarkdown> {
  const seed = parseSeed(target, store.plan.render !== "never");
  if (!seed) throw fieldError("url", "expected an http:// or https:// URL");
  const asked = findUrl(store, seed)?.url ?? seed.url;
  const url = redirectsFrom(store, asked).at(-1) ?? asked;
  const page = store.corpus.archivedPage(url);
  if (!page) throw fieldError("url", whyNotStored(store, url), "not-found");
  const markdown = await markdownOf(page, selectorsOf(store.plan)).catch((error) => {
    throw error instanceof FetchError ? new JobError(`Cannot read ${url}: ${error.message}.`) : error;
  });
  const { title, fetchedAt, reserved } = page.record;
  return { url, title, fetchedAt, reserved, markdown };
}

function whyNotStored({ urls }: Store, url: string): string {
  const { state, reason, detail } = urls.find(url, "page") ?? {};
  if (state === "done") return "the crawl has fetched this page, but has not kept its content";
  const cause = reason ? `: ${describeFailure({ reason, detail: detail ?? undefined })}` : "";
  return `the crawl has not fetched this page${cause}`;
}
