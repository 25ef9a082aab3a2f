import { createHash } from "node:crypto";
import { fingerprintOf } from "../../core/text/fingerprint.ts";
import type { Link, ParsedPage } from "../../core/html/page.ts";
import { type FetchResponse, type HeaderLines, headerValue } from "../../core/http/fetcher.ts";
import { isParsable, mayBeParsable, parseResponse } from "../../core/parse/parse.ts";
import { type Effort, pack } from "../../core/util/packing.ts";
import { FetchError } from "../../core/fetch_error.ts";
import { type Details, packDetails, packLinks, type PageSummary } from "../../core/page_summary.ts";
import { normalizeUrl } from "../../core/url/normalize.ts";
import type { Classification, RelevanceModel } from "../../ml/contracts.ts";
import { classifyForm } from "../../ml/forms/classify.ts";
import { foundFormsOf } from "../../ml/forms/found_forms.ts";
import type { Outcome, Rules, Task } from "../messages.ts";

export interface ReadingContext {
  rules: Rules;
  /** A crawl without a topic has none. */
  relevanceModel: RelevanceModel | undefined;
  effort: Effort;
}

const UNCLASSIFIED: Classification = { scores: [], topics: [], borderline: false, digest: new Uint8Array() };

/** A page that says less than this and moves on within these seconds is only a redirect. */
const REDIRECT_PAGE = { characters: 200, seconds: 5 };

/** Whether a response that is not HTML could be a sitemap or a feed. */
export function mayBeList(headers: HeaderLines): boolean {
  return /xml|gzip|text\/plain/i.test(headerValue(headers, "content-type") ?? "");
}

/** Turns a successful response into what is shipped. `task.url` is where the redirects ended. */
export async function readResponse(task: Task, response: FetchResponse, context: ReadingContext): Promise<Outcome> {
  const { headers, body } = response;
  const contentType = headerValue(headers, "content-type");
  if (task.isRevisit && !body.length && mayBeParsable(headers)) throw new FetchError("cut-off", "the body is empty");
  const bodyHash = createHash("sha256").update(body).digest("base64url").slice(0, 22);
  if (bodyHash === task.known?.bodyHash && !task.hops) return unchanged(response);
  if (task.kind === "list" || !isParsable(headers, body)) {
    const notHtml = new FetchError("not-html", contentType && `it is ${contentType.slice(0, 100)}`);
    if (task.kind !== "list" && !task.isSeed) throw notHtml;
    const { readUrlList } = await import("../../core/sitemaps/read.ts");
    try {
      return { type: "list", ...await readUrlList(body, task.url) };
    } catch (error) {
      throw task.kind === "list" ? error : notHtml;
    }
  }
  const page = await parseResponse(task.url, headers, body);
  const { refresh } = page;
  if (refresh && refresh.seconds <= REDIRECT_PAGE.seconds && page.text.length < REDIRECT_PAGE.characters) {
    // Only an instant refresh is commonly read as permanent.
    if (task.isRevisit && refresh.seconds > 0) throw detour(refresh.url);
    return { type: "redirect", to: refresh.url, hops: task.hops + 1 };
  }
  return { type: "page", stub: { ...summaryOf(task, page, response, context), bodyHash } };
}

export function detour(url: string): FetchError {
  return new FetchError("bad-redirect", `redirects for now to ${url}`);
}

export function unchanged({ headers }: FetchResponse): Outcome {
  return { type: "unchanged", ...validatorsOf(headers) };
}

function validatorsOf(headers: HeaderLines): Pick<PageSummary, "etag" | "lastModified"> {
  return { etag: headerValue(headers, "etag"), lastModified: headerValue(headers, "last-modified") };
}

function summaryOf(
  task: Task,
  page: ParsedPage,
  response: FetchResponse,
  { rules, relevanceModel, effort }: ReadingContext,
): Omit<PageSummary, "bodyHash"> {
  const { status, headers } = response;
  const url = normalizeUrl(task.url)!;
  const noindex = rules.robotsTags && page.noindex;
  const { borderline, ...classification } = relevanceModel?.classify({ ...page, url }) ?? UNCLASSIFIED;
  const shipsContent = task.kind === "page" && !noindex &&
    (task.keep || classification.topics.length > 0 || borderline);
  const links = linksOf(page, url);
  return {
    url,
    status,
    title: page.title,
    noindex,
    canonical: page.canonical,
    ...validatorsOf(headers),
    fingerprint: fingerprintOf(page.text),
    ...classification,
    links: packLinks(rules.linkContext ? links : links.map((link) => ({ ...link, context: "" })), effort),
    feeds: rules.robotsTags && page.nofollow ? [] : page.feeds,
    forms: noindex ? [] : foundFormsOf(page.forms, relevanceModel),
    content: shipsContent
      ? { details: packDetails(detailsOf(page, headers), effort), body: packedBody(response, effort) }
      : undefined,
  };
}

/** Where time counts, what the host has compressed well is not compressed again. */
function packedBody({ body, gzipped }: FetchResponse, effort: Effort): Uint8Array {
  return effort === "quick" && gzipped && gzipped.length < body.length / 2 ? gzipped : pack(body, effort);
}

/** The page's links, and the pages that its head points to. */
function linksOf({ links, canonical, refresh, title, nofollow }: ParsedPage, url: string): Link[] {
  const isNew = (target: string | undefined): target is string =>
    target !== undefined && target !== url && !links.some((link) => link.url === target);
  const extra = [...new Set([refresh?.url, canonical])].filter(isNew);
  return [...links, ...extra.map((url) => ({ url, anchor: title, context: "", inContent: false, nofollow }))];
}

function detailsOf({ description, lang, text, forms }: ParsedPage, headers: HeaderLines): Details {
  return {
    description,
    lang,
    text,
    forms: forms.map((form) => ({
      kind: classifyForm(form).kind,
      action: form.action,
      method: form.method,
      fields: form.fields,
    })),
    // A cookie can be a credential.
    headers: headers.filter(([name]) => !/^set-cookie2?$/i.test(name)),
  };
}
