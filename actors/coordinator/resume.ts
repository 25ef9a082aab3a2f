import { now } from "../../core/util/clock.ts";
import type { CrawlUrl } from "../../core/frontier/crawl_url.ts";
import type { Plan } from "../../core/config/plan.ts";
import { withoutSecrets } from "../../core/config/secrets.ts";
import { hostOf } from "../../core/url/normalize.ts";
import type { HostRegistry } from "../cluster/host_registry.ts";
import type { Discovery } from "./discovery/links.ts";
import type { Ledger } from "./ledger.ts";
import { addSeeds } from "./discovery/seeds.ts";

const FILTER_OPTIONS = ["scope", "include", "exclude", "maxDepth", "robotsTags"] as const;

/** Brings a crawl, new or however it last ended, into a state from which it can run under today's options. */
export function resume(
  ledger: Ledger,
  { discovery, registry }: { discovery: Discovery; registry: HostRegistry },
): void {
  const { starts, retryFailed = false } = ledger.config;
  const { store, frontier, budget, plan } = ledger;
  const before = store.settings.get("plan");
  store.settings.set("plan", withoutSecrets(plan));
  store.settings.set("ending", null);
  frontier.forEachIn("leased", (entry) => budget.settle(entry, { state: "queued" }));
  for (const { name, readyAt } of store.hosts.pausedAt(now())) registry.assignment(name).readyAt = readyAt;
  const newSeeds = addSeeds(ledger, starts);
  if (!before) return;
  discovery.recall();

  const rulesChanged = FILTER_OPTIONS.some((rule) => differs(before, plan, rule));
  if (rulesChanged) frontier.forEachIn("queued", (entry) => discovery.reconsider(entry));
  if (rulesChanged || newSeeds) frontier.forEachIn("skipped", (entry) => discovery.reconsider(entry));

  // A private address was refused under other options, or by an agent that may not be there now.
  const deservesRetry = ({ kind, url, depth, reason }: CrawlUrl): boolean =>
    (retryFailed || (reason === "private-address" && ledger.mayBePrivate(hostOf(url)))) && reason !== "trap" &&
    (kind !== "page" || depth === 0 || !ledger.urlFilter.reasonToSkip(url, depth));
  const wereRefused = ["page", "list", "example"].some((kind) => store.counters.get(`${kind}:failed:private-address`));
  if (!retryFailed && !wereRefused) return;
  frontier.forEachIn("failed", (entry) => {
    if (deservesRetry(entry)) {
      frontier.update(entry, { state: "queued", tries: 0, hops: 0, reason: null, detail: null });
    }
  });
}

function differs(a: Plan, b: Plan, rule: keyof Plan): boolean {
  return JSON.stringify(a[rule]) !== JSON.stringify(b[rule]);
}
