import type { Plan } from "../../core/config/plan.ts";
import { withoutSecrets } from "../../core/config/secrets.ts";
import { byPriority } from "../../core/frontier/by_priority.ts";
import { type CrawlUrl, isSeed, QUEUES } from "../../core/frontier/crawl_url.ts";
import type { ReadonlyFrontier } from "../../core/frontier/frontier.ts";
import type { UrlFilter } from "../../core/frontier/url_filter.ts";
import type { UrlStates } from "../../core/frontier/url_states.ts";
import { hostOf } from "../../core/url/normalize.ts";
import { now, wallClock } from "../../core/util/clock.ts";
import type { HostRegistry } from "../cluster/host_registry.ts";
import type { Discovery } from "./discovery/links.ts";
import type { LinkRanking } from "./discovery/ranking.ts";
import type { Seeds } from "./discovery/seeds.ts";
import { modeOf, type RunConfig } from "./run_config.ts";
import { isReadableNow } from "./unread.ts";

interface Dependencies {
  crawl: string;
  frontier: ReadonlyFrontier;
  urls: UrlStates;
  urlFilter: UrlFilter;
  hosts: HostRegistry;
  seeds: Seeds;
  discovery: Discovery;
  ranking: LinkRanking;
  mayBePrivate(host: string): boolean;
}

const FILTER_OPTIONS = ["scope", "include", "exclude", "maxDepth", "robotsTags", "documents"] as const;
const URL_KINDS = ["page", "list", "example"] as const;

/** Brings a crawl, new or however it last ended, into a state from which it can run under this run's options. */
export function resume(config: RunConfig, deps: Dependencies): void {
  const { store, plan, starts } = config;
  const { frontier, urls, seeds, discovery, ranking } = deps;
  const previous = store.settings.get("plan");
  store.settings.set("plan", withoutSecrets(plan));
  store.settings.set("ending", null);
  frontier.forEachIn("leased", (entry) => urls.release(entry, { requested: true }));
  restoreWaits(config, deps);
  ranking.restore();
  seeds.add(starts);
  if (previous && filtersDiffer(previous, plan)) {
    frontier.forEachIn("queued", (entry) => discovery.refilter(entry));
    frontier.forEachIn("skipped", (entry) => discovery.refilter(entry));
  }
  requeueFailed(config, deps, previous ?? plan);
  if (store.counters.sum("query:queued")) withdrawQueries(config, deps);
  if (modeOf(config) === "examples" && !config.fetchesNothing) holdCutOff(config, deps);
  if (plan.render !== "never" && modeOf(config) === "crawl" && store.counters.get("shells")) {
    for (const url of store.pages.shells()) urls.requeueShell(frontier.find(url)!);
  }
}

/** A query that an earlier run queued is not sent against this run's options. */
function withdrawQueries({ plan }: RunConfig, { frontier, urls, urlFilter }: Dependencies): void {
  frontier.forEachIn("queued", (entry) => {
    if (entry.kind !== "query") return;
    const reason = plan.submitForms ? urlFilter.reasonToSkip(entry.url, entry.depth) : "excluded";
    if (reason) urls.skip(entry, reason);
  });
}

/** The pages that a stop cut off share their queue with the examples. Leased to nobody, they wait for the next run. */
function holdCutOff({ store }: RunConfig, { frontier, urls }: Dependencies): void {
  const wanted: CrawlUrl[] = [];
  for (const entry of byPriority(frontier, QUEUES.paid, { hasRoom: () => true })) {
    urls.lease(entry);
    if (entry.kind === "example" || entry.kind === "list" || store.starts.labelOf(entry.url)) wanted.push(entry);
  }
  for (const entry of wanted) urls.release(entry, { requested: true });
}

/** What a site has asked for still holds. The crawl's own delay counts from the last request, at its new length. */
function restoreWaits({ store, plan }: RunConfig, { crawl, hosts }: Dependencies): void {
  const ms = 1000 * plan.delay;
  for (const { name, pausedUntil, pauseCause, askedAt } of store.hosts.waitingAt(wallClock(), ms)) {
    hosts.pause(name, pausedUntil - wallClock(), pauseCause ?? undefined);
    hosts.noteRequest(name, { crawl, ms, since: now() - Math.max(0, wallClock() - askedAt) });
  }
}

/** Even without `retryFailed`, a private address is tried again: other options, or another agent, may allow it now. */
function requeueFailed({ store, plan, retryFailed }: RunConfig, deps: Dependencies, previous: Plan): void {
  const { frontier, urls, urlFilter, mayBePrivate } = deps;
  const hasPrivate = URL_KINDS.some((kind) => store.counters.get(`${kind}:failed:private-address`));
  if (!retryFailed && !hasPrivate && !filtersDiffer(previous, plan)) return;
  const maySucceed = ({ url, reason }: CrawlUrl): boolean =>
    retryFailed ? reason !== "trap" : reason === "private-address" && mayBePrivate(hostOf(url));
  const isAllowed = (entry: CrawlUrl): boolean =>
    entry.kind !== "page" || isSeed(entry) || !urlFilter.reasonToSkip(entry.url, entry.depth);
  const forbidding = new Set<string>();
  frontier.forEachIn("failed", (entry) => {
    // Nothing waits for a query that has failed.
    if (entry.kind === "query") return;
    if (!(maySucceed(entry) || isReadableNow(entry, previous, plan)) || !isAllowed(entry)) return;
    if (entry.reason === "robots") forbidding.add(hostOf(entry.url));
    urls.requeue(entry);
  });
  for (const host of forbidding) store.hosts.expireRobots(host);
}

function filtersDiffer(a: Plan, b: Plan): boolean {
  return FILTER_OPTIONS.some((option) => JSON.stringify(a[option]) !== JSON.stringify(b[option]));
}
