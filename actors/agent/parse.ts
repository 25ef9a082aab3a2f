import { createHash } from "node:crypto";
import { FetchError } from "../../core/fetch_error.ts";
import type { ParsedPage } from "../../core/html/page.ts";
import { headerValue } from "../../core/http/fetcher.ts";
import { isParsable, mayBeParsable, parseResponse } from "../../core/parse/parse.ts";
import { normalizeUrl } from "../../core/url/normalize.ts";
import type { Outcome } from "../messages.ts";
import type { Fetched } from "./fetch.ts";
import { temporaryRedirectError, unchangedOutcome } from "./outcomes.ts";

/** A response that is a page. */
export interface Parsed extends Fetched {
  /** The task's URL, normalized. */
  url: string;
  page: ParsedPage;
  bodyHash: string;
}

/** A page with less text than this and a meta refresh within these seconds counts as a redirect. */
const REDIRECT_PAGE = { characters: 200, seconds: 5 };

/**
 * Parses a response. Gives an outcome if it is unchanged, a sitemap or feed, or a meta refresh. Rejects with a
 * `FetchError` if no parser reads it.
 */
export async function parse({ task, response }: Fetched): Promise<Parsed | Outcome> {
  const { headers, body } = response;
  if (task.isRevisit && !body.length && mayBeParsable(headers)) throw new FetchError("cut-off", "the body is empty");
  const bodyHash = createHash("sha256").update(body).digest("base64url").slice(0, 22);
  if (bodyHash === task.known?.bodyHash && !task.hops) return unchangedOutcome(headers);
  if (task.kind === "list" || !isParsable(headers, body)) return await parseUrlList({ task, response });
  const page = await parseResponse(task.url, headers, body);
  const { refresh } = page;
  if (refresh && refresh.seconds <= REDIRECT_PAGE.seconds && page.text.length < REDIRECT_PAGE.characters) {
    // By convention only an instant refresh is a permanent redirect.
    if (task.isRevisit && refresh.seconds > 0) throw temporaryRedirectError(refresh.url);
    return { type: "redirect", to: refresh.url, hops: task.hops + 1 };
  }
  return { task, response, url: normalizeUrl(task.url)!, page, bodyHash };
}

/** Reads a sitemap or a feed. A seed may be one too. */
async function parseUrlList({ task, response }: Fetched): Promise<Outcome> {
  const contentType = headerValue(response.headers, "content-type");
  const notHtml = new FetchError("not-html", contentType && `it is ${contentType.slice(0, 100)}`);
  if (task.kind !== "list" && !task.isSeed) throw notHtml;
  const { readUrlList } = await import("../../core/sitemaps/read.ts");
  try {
    return { type: "list", ...await readUrlList(response.body, task.url) };
  } catch (error) {
    throw task.kind === "list" ? error : notHtml;
  }
}
