import { FetchError, type Reason } from "../../core/fetch_error.ts";
import { type FetchResponse, type HeaderLines, headerValue } from "../../core/http/fetcher.ts";
import { redirectTarget } from "../../core/http/redirect.ts";
import { isSuccess } from "../../core/http/status.ts";
import { LIMITS } from "../../core/limits.ts";
import { contentTypeOf } from "../../core/http/media_type.ts";
import { mayBeDocument } from "../../core/parse/identify.ts";
import { mayBeHtml } from "../../core/parse/parse.ts";
import type { Robots } from "../../core/politeness/robots.ts";
import { isTdmrepUrl } from "../../core/rights/tdmrep.ts";
import { firewallInHeaders } from "../../core/substitutes/firewalls.ts";
import { isLoginUrl, isLogoutUrl } from "../../core/url/session.ts";
import { hostOf, normalizeUrl, originOf } from "../../core/url/normalize.ts";
import type { Outcome, Rules, Task } from "../messages.ts";
import type { HostSession } from "./host_session.ts";
import { errorOutcome, temporaryRedirectError, unchangedOutcome } from "./outcomes.ts";
import { mayExplain, refusalOutcome, statusOutcome } from "./refusals.ts";

/** What the fetch step needs. */
export interface FetchContext {
  session: HostSession;
  rules: Rules;
  /** Whether a URL passes `--include` and `--exclude`. */
  matchesGlobs(url: string): boolean;
  /** The longest delay that a redirect hop waits for. Past it, the redirect goes back to the coordinator. */
  maxRedirectDelayMs: number;
  signal: AbortSignal;
}

/** A successful response. The task's `url` and `hops` are those after the redirects. */
export interface Fetched {
  task: Task;
  response: FetchResponse;
  /** The URL that was leased. */
  askedUrl?: string;
  /** The body is the HTML that the page's scripts built. */
  isRendered?: boolean;
  /** A request of those scripts that failed, and may succeed later. */
  problem?: { reason: Reason; detail: string; isOwnSite: boolean };
}

/**
 * Fetches a task's URL if robots.txt allows it, and follows redirects within the host. Gives an outcome if there is no
 * body to parse. Rejects only if `context.signal` is aborted.
 */
export async function fetchTask(task: Task, context: FetchContext): Promise<Fetched | Outcome> {
  const { session, rules, signal } = context;
  /** Set while the body of an error is read. If that fails, the status still stands. */
  let refusal: Outcome | undefined;
  const wantsBody = (status: number, headers: HeaderLines): boolean => {
    if (isSuccess(status)) {
      return task.kind === "list" || mayBeHtml(headers) || (task.isSeed && mayBeUrlList(headers)) ||
        (rules.documents && mayBeDocument(contentTypeOf(headers).mediaType));
    }
    if (task.kind !== "list" && mayExplain(status, headers)) refusal = statusOutcome(status, headers);
    return refusal !== undefined;
  };
  // A large web page that comes in place of a tdmrep.json is no error.
  const size = task.kind === "list" && isTdmrepUrl(task.url)
    ? { maxBytes: LIMITS.robotsBytes, truncate: true }
    : { maxBytes: task.kind === "list" ? LIMITS.sitemapBytes : rules.maxBytes };
  const isRetry = task.tries > 0;
  let { url, hops } = task;
  let requested = false;
  let isTemporaryRedirect = false;
  // After the first request, a hop that cannot be made now is returned as a redirect, which costs no more budget.
  const postpone = (outcome: Outcome): Outcome => {
    if (isTemporaryRedirect) throw temporaryRedirectError(url);
    return requested ? { type: "redirect", to: url, hops } : outcome;
  };

  try {
    for (;;) {
      let robots: Robots | undefined;
      try {
        robots = await session.robots.of(originOf(url));
      } catch (error) {
        if (!(error instanceof FetchError) || error.reason === "private-address") throw error;
        return postpone({ type: "unreachable", reason: error.reason, detail: error.message });
      }
      if (!robots) return postpone({ type: "deferred" });
      if (task.kind === "list" && url === `${originOf(url)}/robots.txt`) return sitemapsOutcome(robots, url);
      if (session.hasCredentials && isLogoutUrl(url) && (requested || !task.isSeed)) {
        throw new FetchError("logout", requested ? `redirects to ${url}` : undefined);
      }
      if (requested && !robots.allows(url) && isLoginUrl(url)) throw new FetchError("login", `redirects to ${url}`);
      if (!robots.allows(url)) throw new FetchError("robots", requested ? `redirects to ${url}` : undefined);

      const headers = url === task.url ? conditionalHeaders(task) : {};
      // A hop waits here, because the coordinator would normalize its URL and so lose a session id.
      const maxDelayMs = requested ? context.maxRedirectDelayMs : 0;
      const request = { url, headers, ...size, wantsBody, signal, isRetry, urgent: requested, maxDelayMs };
      const response = await session.fetch(request).catch((error) => {
        requested ||= error.reason !== "private-address";
        throw error;
      });
      if (!response) return postpone({ type: "deferred" });
      requested = true;

      if (firewallInHeaders(response.status, response.headers)) return await refusalOutcome(response, url);
      const next = redirectTarget(response.status, response.headers, url);
      if (!next) {
        if (isTemporaryRedirect && normalizeUrl(url) !== task.url) throw temporaryRedirectError(url);
        if (response.status === 304 && Object.keys(headers).length) return unchangedOutcome(response);
        if (!isSuccess(response.status)) return await refusalOutcome(response, url);
        return { task: { ...task, url, hops }, response, askedUrl: task.url };
      }
      // RFC 9110 §15.4. A temporary redirect, as to a login or maintenance page, does not mean that the page has moved.
      isTemporaryRedirect ||= task.isRevisit && response.status !== 301 && response.status !== 308;
      if (++hops > LIMITS.redirects) throw new FetchError("too-many-redirects");
      if (next.length > LIMITS.urlLength) {
        throw new FetchError("url-too-long", "redirects to a URL past the length limit");
      }
      const mayFollow = hostOf(next) === hostOf(url) &&
        (task.kind === "list" || task.kind === "example" || task.isSeed || context.matchesGlobs(next));
      if (!mayFollow && isTemporaryRedirect) throw temporaryRedirectError(next);
      if (!mayFollow) return { type: "redirect", to: next, hops };
      url = next;
    }
  } catch (error) {
    signal.throwIfAborted();
    return refusal ?? errorOutcome(error, { requested });
  }
}

/** Whether the media type is one that sitemaps and feeds are served with. */
function mayBeUrlList(headers: HeaderLines): boolean {
  return /xml|gzip|text\/(?:plain|markdown)/i.test(headerValue(headers, "content-type") ?? "");
}

/** RFC 9110 §13.1.2, §13.1.3. */
function conditionalHeaders({ known }: Task): Record<string, string> {
  const { etag, lastModified } = known ?? {};
  return { ...etag && { "if-none-match": etag }, ...lastModified && { "if-modified-since": lastModified } };
}

function sitemapsOutcome(robots: Robots, url: string): Outcome {
  return { type: "list", pages: [], sitemaps: robots.sitemaps.flatMap((href) => normalizeUrl(href, url) ?? []) };
}
