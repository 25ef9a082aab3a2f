import { createHash } from "node:crypto";
import { FetchError } from "../../core/fetch_error.ts";
import { type ChosenPage, withChosenText } from "../../core/fields/chosen_text.ts";
import { headerValue } from "../../core/http/fetcher.ts";
import { type Format, isDocument } from "../../core/parse/formats.ts";
import { formatOf } from "../../core/parse/identify.ts";
import { isHtml, mayBeHtml, parseResponse } from "../../core/parse/parse.ts";
import { isTdmrepUrl, readTdmRules } from "../../core/rights/tdmrep.ts";
import { isLlmsTxtUrl, readLlmsTxt } from "../../core/sitemaps/llms_txt.ts";
import { type Recognition, recognize } from "../../core/substitutes/recognize.ts";
import { toByteString } from "../../core/text/decode.ts";
import { normalizeWithRoute, withRoutesMeta } from "../../core/url/routes.ts";
import { isLoginUrl, withoutReturnAddress } from "../../core/url/session.ts";
import { originOf } from "../../core/url/normalize.ts";
import type { Outcome, Rules, Task } from "../messages.ts";
import type { Fetched } from "./fetch.ts";
import { errorOutcome, temporaryRedirectError, unchangedOutcome } from "./outcomes.ts";
import { statusOutcome } from "./refusals.ts";

/** A response that is a page. */
export interface Parsed extends Fetched {
  /** The task's URL, normalized. */
  url: string;
  page: ChosenPage;
  bodyHash: string;
  recognition: Recognition;
}

/** A page with less text than this and a meta refresh within these seconds counts as a redirect. */
const REDIRECT_PAGE = { characters: 200, seconds: 5 };
const MAX_NOTICE_BYTES = 2 * 1024 * 1024;

/**
 * Parses a response. Gives an outcome if it is unchanged, a sitemap or feed, or a meta refresh. Rejects with a
 * `FetchError` if no parser reads it.
 */
export async function parse(
  { task, response, askedUrl = task.url, isRendered }: Fetched,
  rules: Rules,
): Promise<Parsed | Outcome> {
  const { headers, body } = response;
  const format = formatOf(task.url, headers, body);
  const isEmpty = !body.length && (mayBeHtml(headers) || (rules.documents && isDocument(format)));
  if (task.isRevisit && isEmpty) throw new FetchError("cut-off", "the body is empty");
  const bodyHash = createHash("sha256").update(body).digest("base64url").slice(0, 22);
  if (bodyHash === task.known?.bodyHash && !task.hops) return unchangedOutcome(response);
  if (task.kind === "list" && isTdmrepUrl(askedUrl)) {
    return { type: "list", pages: [], sitemaps: [], tdmRules: readTdmRules(body) };
  }
  if (isLlmsTxtUrl(askedUrl) && (task.kind === "list" || (task.isSeed && !rules.documents && format !== "html"))) {
    return { type: "list", pages: await readLlmsTxt(body, task.url), sitemaps: [] };
  }
  const isPage = format === "html" || (format && rules.documents && !(task.isSeed && isUrlList(format, body)));
  if (task.kind === "list" || !isPage) return await parseUrlList({ task, response, askedUrl }, format);
  const keepsRoutes = rules.render && format === "html" && !isRendered;
  const page = await parseResponse(task.url, headers, keepsRoutes ? withRoutesMeta(body) : body, format);
  const url = normalizeWithRoute(task.url)!;
  // Whether a response is a real page is judged by all of it, so its text is chosen last.
  const chosen = (): Promise<ChosenPage> =>
    withChosenText(page, { url: task.url, headers, body, format }, rules.selectors);
  // A document may well be titled "Not found", so only HTML is taken to stand in for another page.
  if (format !== "html") return { task, response, url, page: await chosen(), bodyHash, recognition: {} };
  const recognition = recognize(page, body, url, wasSentElsewhere(task, askedUrl, url));
  // RFC 9110 §15.3.3. A 202 says that the page is not ready, and firewalls send it with their scripts.
  if (response.status === 202 && page.text.length < REDIRECT_PAGE.characters && !recognition.substitute?.isSure) {
    return statusOutcome(response.status, headers);
  }
  // A challenge may let a client pass that follows its refresh, and Godwit does not try to get past one.
  const refresh = recognition.substitute?.reason === "challenge" && recognition.substitute.isSure
    ? undefined
    : page.refresh;
  if (refresh && refresh.seconds <= REDIRECT_PAGE.seconds && page.text.length < REDIRECT_PAGE.characters) {
    // By convention only an instant refresh is a permanent redirect.
    if (task.isRevisit && refresh.seconds > 0) throw temporaryRedirectError(refresh.url);
    return { type: "redirect", to: refresh.url, hops: task.hops + 1 };
  }
  return { task, response, url, page: await chosen(), bodyHash, recognition, isRendered };
}

/** Whether redirects led to another page than the one asked for, and not to another spelling of its URL. */
function wasSentElsewhere({ hops }: Task, askedUrl: string, url: string): boolean {
  // An earlier agent may have followed the redirects. Then only a return address tells.
  if (askedUrl === url) return hops > 0 && withoutReturnAddress(url) !== url;
  const [asked, found] = [askedUrl, url].map((url) => url.slice(originOf(url).length).replace(/\/$/, ""));
  return asked !== found && !isLoginUrl(askedUrl);
}

/** Whether what came as plain text starts like a feed or a sitemap, in XML or with a URL on each line. */
function isUrlList(format: Format, body: Uint8Array): boolean {
  if (format !== "text") return false;
  const start = toByteString(body.subarray(0, 2000));
  const lines = start.split(/[\r\n]/).map((line) => line.trim()).filter((line) => line && !line.startsWith("#"));
  if (body.length > 2000) lines.pop();
  return /^\s*<(?:\?xml|urlset|sitemapindex|rss|feed)\b/.test(start) ||
    (lines.length > 0 && lines.every((line) => /^https?:\/\/\S+$/i.test(line)));
}

/** Reads a sitemap or a feed. A seed may be one too. */
async function parseUrlList(fetched: Fetched, format: Format | undefined): Promise<Outcome> {
  const { task, response } = fetched;
  const contentType = headerValue(response.headers, "content-type");
  const notHtml = new FetchError(
    isDocument(format) ? "document" : "not-html",
    contentType && `it is ${contentType.slice(0, 100)}`,
  );
  if (task.kind !== "list" && (!task.isSeed || (format && format !== "text"))) throw notHtml;
  const { readUrlList } = await import("../../core/sitemaps/read.ts");
  try {
    return { type: "list", ...await readUrlList(response.body, task.url) };
  } catch (error) {
    if (task.kind !== "list") throw notHtml;
    return { ...errorOutcome(error, { requested: true }), noticeHash: await noticeHashOf(fetched) };
  }
}

/** A page in place of a sitemap shows what the site answers for an unknown address, unless it may be a real one. */
async function noticeHashOf({ task: { url }, response, askedUrl }: Fetched): Promise<number | undefined> {
  const { headers, body } = response;
  if (url !== askedUrl && !/404|error|not.?found/i.test(url.slice(originOf(url).length))) return undefined;
  if (body.length > MAX_NOTICE_BYTES || !isHtml(headers, body)) return undefined;
  const page = await parseResponse(url, headers, body).catch(() => undefined);
  if (!page || /site ?map(?!\.xml)/i.test(page.title)) return undefined;
  const { substitute, noticeHash } = recognize(page, body, url, false);
  return !substitute || ["not-found", "same-page"].includes(substitute.reason) ? noticeHash : undefined;
}
