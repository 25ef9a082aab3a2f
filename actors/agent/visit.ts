import { STATUS_CODES } from "node:http";
import { messageOf } from "../../core/errors.ts";
import { type FetchResponse, type HeaderLines, headerValue } from "../../core/http/fetcher.ts";
import { mayBeParsable } from "../../core/parse/parse.ts";
import { redirectTarget } from "../../core/http/redirect.ts";
import { isSuccess, isTransientStatus } from "../../core/http/status.ts";
import { LIMITS } from "../../core/limits.ts";
import { FetchError, TRANSIENT_REASONS } from "../../core/fetch_error.ts";
import type { Robots } from "../../core/politeness/robots.ts";
import { hostOf, normalizeUrl, originOf } from "../../core/url/normalize.ts";
import type { Outcome, Task } from "../messages.ts";
import type { HostSession } from "./host_session.ts";
import { detour, mayBeList, type ReadingContext, readResponse, unchanged } from "./read_response.ts";
import type { ParseQueue } from "./parse_queue.ts";

export interface VisitContext extends ReadingContext {
  session: HostSession;
  parseQueue: ParseQueue;
  matchesGlobs(url: string): boolean;
  signal: AbortSignal;
}

/** Works one task through robots.txt, its redirects within the host, and the reading of its response. */
export async function visit(task: Task, context: VisitContext): Promise<Outcome> {
  const { session, rules, signal } = context;
  const takesLists = task.kind === "list" || task.isSeed;
  const wantsBody = (status: number, headers: HeaderLines): boolean =>
    isSuccess(status) && (task.kind === "list" || mayBeParsable(headers) || (takesLists && mayBeList(headers)));
  const maxBytes = task.kind === "list" ? LIMITS.sitemapBytes : rules.maxBytes;
  let { url, hops } = task;
  let requested = false;
  let isDetour = false;
  // Once a hop has been requested, the rest goes back as a redirect, so that it stays paid for.
  const handBack = (outcome: Outcome): Outcome => {
    if (isDetour) throw detour(url);
    return requested ? { type: "redirect", to: url, hops } : outcome;
  };

  try {
    for (;;) {
      let robots: Robots | undefined;
      try {
        robots = await session.robots.of(originOf(url));
      } catch (error) {
        if (!(error instanceof FetchError) || error.reason === "private-address") throw error;
        return handBack({ type: "unreachable", reason: error.reason, detail: error.message });
      }
      if (!robots) return handBack({ type: "deferred" });
      if (task.kind === "list" && url === `${originOf(url)}/robots.txt`) return listOf(robots, url);
      if (!robots.allows(url)) throw new FetchError("robots", requested ? `redirects to ${url}` : undefined);

      const headers = url === task.url ? conditionsOf(task) : {};
      const ask = session.ask({
        url,
        headers,
        maxBytes,
        wantsBody,
        signal,
        urgent: requested,
        isRetry: task.tries > 0,
      });
      const response = await ask.catch((error) => {
        requested ||= error.reason !== "private-address";
        throw error;
      });
      if (!response) return handBack({ type: "deferred" });
      requested = true;

      const next = redirectTarget(response.status, response.headers, url);
      if (!next) {
        if (isDetour && normalizeUrl(url) !== task.url) throw detour(url);
        if (response.status === 304 && Object.keys(headers).length) return unchanged(response);
        if (!isSuccess(response.status)) return failed(response);
        await context.parseQueue.awaitTurn(response.body.length);
        return await readResponse({ ...task, url, hops }, response, context);
      }
      // RFC 9110 §15.4. A temporary redirect, as to a login or a notice of maintenance, says nothing of the page.
      isDetour ||= task.isRevisit && response.status !== 301 && response.status !== 308;
      if (++hops > LIMITS.redirects) throw new FetchError("too-many-redirects");
      if (next.length > LIMITS.urlLength) {
        throw new FetchError("url-too-long", "redirects to a URL past the length limit");
      }
      const staysHere = hostOf(next) === hostOf(url) &&
        (task.kind !== "page" || task.isSeed || context.matchesGlobs(next));
      if (!staysHere && isDetour) throw detour(next);
      if (!staysHere) return { type: "redirect", to: next, hops };
      url = next;
    }
  } catch (error) {
    signal.throwIfAborted();
    // Whatever one page does to the parser or the judge, the crawl goes on.
    const { reason, message } = error instanceof FetchError ? error : new FetchError("unreadable", messageOf(error));
    return {
      type: "failure",
      reason,
      detail: message,
      requested,
      outlook: TRANSIENT_REASONS.includes(reason) ? "passing" : "lasting",
    };
  }
}

/** RFC 9110 §13.1.2, §13.1.3. */
function conditionsOf({ known }: Task): Record<string, string> {
  const { etag, lastModified } = known ?? {};
  return { ...etag && { "if-none-match": etag }, ...lastModified && { "if-modified-since": lastModified } };
}

function listOf(robots: Robots, url: string): Outcome {
  return { type: "list", pages: [], sitemaps: robots.sitemaps.flatMap((href) => normalizeUrl(href, url) ?? []) };
}

function failed({ status, headers }: FetchResponse): Outcome {
  const throttled = status === 429 || (status === 503 && headerValue(headers, "retry-after") !== undefined);
  return {
    type: "failure",
    reason: "http-status",
    detail: `${status} ${STATUS_CODES[status] ?? ""}`.trim(),
    requested: true,
    status,
    outlook: throttled ? "throttled" : isTransientStatus(status) ? "passing" : "lasting",
  };
}
