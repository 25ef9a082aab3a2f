import { type CrawlUrl, isSeed } from "../../../core/frontier/crawl_url.ts";
import type { UrlFilter } from "../../../core/frontier/url_filter.ts";
import type { RedirectSource, UrlStates } from "../../../core/frontier/url_states.ts";
import { LIMITS } from "../../../core/limits.ts";
import type { Store } from "../../../core/store/store.ts";
import { isLoginUrl } from "../../../core/url/session.ts";
import { normalizeWithRoute } from "../../../core/url/routes.ts";
import type { OutcomeOf } from "../../messages.ts";
import type { PageHistory } from "../recrawl/history.ts";
import type { RetryPolicy } from "../results/retries.ts";
import type { ItemOf } from "../shards/messages.ts";
import type { Router } from "../shards/router.ts";
import type { Discovery } from "./links.ts";
import type { Seeds } from "./seeds.ts";

interface Dependencies {
  store: Pick<Store, "starts">;
  urls: UrlStates;
  urlFilter: UrlFilter;
  discovery: Discovery;
  seeds: Seeds;
  history: PageHistory;
  retryPolicy: RetryPolicy;
  router?: Router;
}

/** Handles the redirects that an agent does not follow by itself, such as those to another host. */
export class Redirects {
  constructor(private readonly deps: Dependencies) {}

  /** Queues a redirect's target, or fails its source if the crawl may not go there. The hop costs no budget. */
  follow(source: CrawlUrl, { to, hops }: OutcomeOf<"redirect">): void {
    const { store, urls, urlFilter, seeds, history, retryPolicy, router } = this.deps;
    const url = normalizeWithRoute(to);
    if (!url) return retryPolicy.giveUp(source, "bad-redirect", `redirects to ${to.slice(0, 200)}`);
    if (hops > LIMITS.redirects) return retryPolicy.giveUp(source, "too-many-redirects");
    if (!urlFilter.inScope(url) && isLoginUrl(url) && !isLoginUrl(source.url) && !isSeed(source)) {
      return retryPolicy.giveUp(source, "login", `redirects to ${url}`);
    }
    if (isSeed(source)) seeds.followRedirect(source, url);
    if (url !== source.url) history.gone(source, `It has moved to ${url}`);
    const isFiltered = source.kind === "query" || (source.kind === "page" && !isSeed(source));
    const reason = isFiltered && urlFilter.reasonToSkip(url, source.depth);
    if (reason) return retryPolicy.giveUp(source, reason, `redirects to ${url}`);
    const isForeign = router?.isForeign(url);
    if (isForeign && source.kind === "query") {
      return retryPolicy.giveUp(source, "bad-redirect", `redirects to ${url}, which belongs to another shard`);
    }
    urls.redirect(source, url);
    const { kind, depth, queue, priority, evidence, guessed } = source;
    const label = kind === "example" ? store.starts.labelOf(source.url) : undefined;
    if (!isForeign || kind === "query") return this.arrive({ url, hops, source, label });
    if (label) store.starts.setLabel(url, label);
    router!.send({ type: "redirect", url, hops, label, source: { kind, depth, queue, priority, evidence, guessed } });
  }

  /** Queues the target of a redirect, whose source may be on another shard. `label` is that of an example. */
  arrive(
    { url, hops, source, label }: Pick<ItemOf<"redirect">, "url" | "hops" | "label"> & { source: RedirectSource },
  ): void {
    const { store, urls, discovery, seeds } = this.deps;
    if (label) store.starts.setLabel(url, label);
    const target = urls.queueTarget(source, url, hops);
    if (isSeed(source)) seeds.promote(target);
    else discovery.lowerDepth(target, source.depth);
  }
}
