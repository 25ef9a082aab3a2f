import type { CrawlUrl } from "../../../core/frontier/crawl_url.ts";
import { LIMITS } from "../../../core/limits.ts";
import { normalizeUrl, originOf } from "../../../core/url/normalize.ts";
import type { Outcome } from "../../messages.ts";
import type { PageHistory } from "../recrawl/history.ts";
import type { Discovery } from "./links.ts";
import type { Ledger } from "../ledger.ts";
import type { RetryPolicy } from "../results/retries.ts";

interface Parts {
  pageHistory: PageHistory;
  discovery: Discovery;
  retryPolicy: RetryPolicy;
}

/** Queues the target of a redirect that the agent handed back. The hop costs no budget. */
export function takeRedirect(
  source: CrawlUrl,
  { to, hops }: Extract<Outcome, { type: "redirect" }>,
  ledger: Ledger,
  parts: Parts,
): void {
  const { retryPolicy, pageHistory, discovery } = parts;
  const { urlFilter, budget, frontier, store } = ledger;
  const { kind, depth, priority, evidence, guessed } = source;
  const url = normalizeUrl(to);
  if (!url) return retryPolicy.giveUp(source, "bad-redirect", `redirects to ${to.slice(0, 200)}`);
  if (hops > LIMITS.redirects) return retryPolicy.giveUp(source, "too-many-redirects");
  if (kind === "page" && depth === 0) followSeed(source, url, ledger, discovery);
  if (url !== source.url) pageHistory.gone(source, `It has moved to ${url}`);
  const refusal = kind === "page" && depth > 0 && urlFilter.reasonToSkip(url, depth);
  if (refusal) return retryPolicy.giveUp(source, refusal, `redirects to ${url}`);

  budget.settle(source, { state: "redirected", detail: url });
  if (kind === "example") store.starts.setLabel(url, store.starts.labelOf(source.url)!);
  const hop = { state: "queued", queue: source.queue, hops, priority } as const;
  const target = frontier.find(url, kind);
  if (!target) frontier.add(url, kind, { ...hop, depth, evidence, guessed: kind === "list" ? guessed : 0 });
  // A URL that has redirected before is asked again: it may answer now that a cookie is set, or be part of a loop.
  else if (target.state === "queued" || target.state === "skipped" || target.state === "redirected") {
    frontier.update(target, { ...hop, depth: Math.min(depth, target.depth), reason: null, detail: null });
  }
}

function followSeed(seed: CrawlUrl, url: string, ledger: Ledger, discovery: Discovery): void {
  if (ledger.urlFilter.inScope(url)) return;
  const origin = originOf(url);
  ledger.addStart(origin, "found");
  ledger.notices.say("moved", `The seed ${seed.url} redirects to ${url}, so that site is now in scope.`);
  for (const entry of ledger.frontier.skippedOn(origin)) discovery.reconsider(entry);
}
