import { fingerprintOfPage } from "../../core/fields/chosen_text.ts";
import type { Link, ParsedPage } from "../../core/html/page.ts";
import type { FetchResponse, HeaderLines } from "../../core/http/fetcher.ts";
import { type Details, packDetails, packLinks, type PageSummary } from "../../core/page_summary.ts";
import type { TypedPage } from "../../core/parse/parse.ts";
import { headerSignals } from "../../core/rights/signals.ts";
import { routeOf } from "../../core/url/routes.ts";
import { type Compression, pack } from "../../core/util/packing.ts";
import { classifyForm } from "../../ml/forms/classify.ts";
import type { Rules } from "../messages.ts";
import { validatorsOf } from "./outcomes.ts";
import type { Scored } from "./score.ts";

/** What the summarize step needs. */
export interface SummarizeContext {
  rules: Rules;
  compression: Compression;
}

/** Builds what the coordinator gets of a page. Text and body are included if the page is kept or borderline. */
export function summarize(scored: Scored, { rules, compression }: SummarizeContext): PageSummary {
  const { task, response, url, page, noindex, results } = scored;
  const { status, headers } = response;
  const { borderline, ...classification } = scored.classification;
  const mayHoldRecords = results && (results.hasItems || results.lists.some(([row]) => !row.url));
  const includesContent = (task.kind === "page" || mayHoldRecords) && !noindex &&
    (task.keep || classification.topics.length > 0 || borderline);
  const links = linksOf(page, url);
  return {
    url,
    status,
    title: page.title,
    noindex,
    shell: false,
    rendered: scored.isRendered ?? false,
    // All routes of a site have the one document, and so its canonical URL.
    canonical: routeOf(url) ? undefined : page.canonical,
    ...validatorsOf(headers),
    signals: { ...page.signals, ...headerSignals(headers) },
    fingerprint: fingerprintOfPage(page),
    ...scored.recognition,
    ...classification,
    links: packLinks(rules.linkContext ? links : links.map((link) => ({ ...link, context: "" })), compression),
    feeds: rules.robotsTags && page.nofollow ? [] : page.feeds,
    forms: scored.searchForms,
    results,
    content: includesContent
      ? { details: packDetails(detailsOf(page, headers), compression), body: packBody(response, compression) }
      : undefined,
    bodyHash: scored.bodyHash,
  };
}

/** Fast compression reuses the server's gzip if that halved the body. */
function packBody({ body, gzipped }: FetchResponse, compression: Compression): Uint8Array {
  return compression === "fast" && gzipped && gzipped.length < body.length / 2 ? gzipped : pack(body, compression);
}

/** The page's links, plus its canonical URL and the target of its meta refresh. */
function linksOf({ links, canonical, refresh, title, nofollow }: ParsedPage, url: string): Link[] {
  const isNew = (target: string | undefined): target is string =>
    target !== undefined && target !== url && !links.some((link) => link.url === target);
  const extra = [...new Set([refresh?.url, canonical])].filter(isNew);
  return [...links, ...extra.map((url) => ({ url, anchor: title, context: "", inContent: false, nofollow }))];
}

function detailsOf(
  { type, description, lang, published, authors, image, text, forms }: TypedPage,
  headers: HeaderLines,
): Details {
  return {
    type,
    description,
    lang,
    published,
    authors,
    image,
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
