import type { CrawlUrl } from "../../../core/frontier/crawl_url.ts";
import type { Link } from "../../../core/html/page.ts";
import { messageOf } from "../../../core/errors.ts";
import { LIMITS } from "../../../core/limits.ts";
import { unpack } from "../../../core/util/packing.ts";
import type { Plan } from "../../../core/config/plan.ts";
import { type Details, type PageSummary, unpackDetails, unpackLinks } from "../../../core/page_summary.ts";
import { hostOf, normalizeUrl } from "../../../core/url/normalize.ts";
import type { Outcome } from "../../messages.ts";

/** A page's stub, with its packed parts opened and checked. */
export interface ValidPage {
  type: "page";
  summary: PageSummary;
  links: Link[];
  details: Details | undefined;
}

export type ValidOutcome = ValidPage | Exclude<Outcome, { type: "page" }>;

/** As JSON, with absolute URLs and their context, a page's links and text can outgrow the page. */
const UNPACKED_PER_BYTE = 8;
const LEAST_UNPACKED_BYTES = 8 * 1024 * 1024;

/** Checks that an outcome fits the URL that was leased, and unpacks no more than such a page could hold. */
export function validateResult(entry: CrawlUrl, outcome: Outcome, plan: Plan, isRemote: boolean): ValidOutcome {
  try {
    if (outcome.type === "page") return validatePage(entry, outcome.stub, plan, isRemote);
    if (outcome.type !== "list") return outcome;
    demand(entry.kind === "list" || (entry.kind === "page" && entry.depth === 0), "a sitemap where a page was due");
    demand(outcome.pages.length + outcome.sitemaps.length <= LIMITS.sitemapUrls, "too many URLs");
    return outcome;
  } catch (error) {
    const detail = `the agent's result was refused: ${messageOf(error).split("\n")[0].slice(0, 200)}`;
    return { type: "failure", reason: "unreadable", detail, requested: true, outlook: "passing" };
  }
}

function validatePage(entry: CrawlUrl, summary: PageSummary, { topics, maxBytes }: Plan, isRemote: boolean): ValidPage {
  const { url, content } = summary;
  const cap = Math.max(UNPACKED_PER_BYTE * maxBytes, LEAST_UNPACKED_BYTES);
  demand(entry.kind !== "list", "a page where a sitemap was due");
  demand(
    url === entry.url || (normalizeUrl(url) === url && hostOf(url) === hostOf(entry.url)),
    "a page of another host",
  );
  demand(
    summary.scores.length === topics.length && summary.topics.every((topic) => topic < topics.length),
    "other topics",
  );
  if (content && isRemote) unpack(content.body, maxBytes);
  const links = unpackLinks(summary.links, cap);
  // The head may point to two more.
  demand(links.length <= LIMITS.linksPerPage + 2, "too many links");
  return { type: "page", summary, links, details: content && unpackDetails(content.details, cap) };
}

function demand(holds: boolean, otherwise: string): void {
  if (!holds) throw new Error(otherwise);
}
