import { now } from "../../../core/util/clock.ts";
import type { CrawlUrl } from "../../../core/frontier/crawl_url.ts";
import { DEFAULT_USER_AGENT } from "../../../core/config/options.ts";
import { hostOf } from "../../../core/url/normalize.ts";
import type { HostRegistry } from "../../cluster/host_registry.ts";
import type { HostLease, Lease, Rules, Task } from "../../messages.ts";
import type { OpenLease } from "./leases.ts";
import type { Ledger } from "../ledger.ts";
import type { LeaseBatch } from "./batch.ts";
import type { PublishedModel } from "../jobs/training.ts";

/** Spells a lease out as a message that holds all that its agent needs. */
export class LeaseWriter {
  readonly #rules: Rules;

  constructor(
    private readonly ledger: Ledger,
    private readonly registry: HostRegistry,
  ) {
    const { plan, privileges, isFocused } = ledger;
    const { perHost, maxBytes, allowPrivate, include, exclude, robotsTags } = plan;
    const headers = { "user-agent": DEFAULT_USER_AGENT, ...privileges.publicHeaders };
    if (plan.userAgent) headers["user-agent"] = plan.userAgent;
    this.#rules = {
      ...{ perHost, maxBytes, allowPrivate, include, exclude, robotsTags, headers },
      delayMs: 1000 * plan.delay,
      timeoutMs: 1000 * plan.timeout,
      proxy: plan.proxy,
      linkContext: isFocused,
    };
  }

  write({ id, agent, slots, entries }: OpenLease, round: LeaseBatch, model: PublishedModel | undefined): Lease {
    const byHost = Map.groupBy(entries.values(), (entry) => hostOf(entry.url));
    const hosts = [...byHost].map(([host, entries]) => this.#hostLease(host, entries, round));
    const lease: Lease = { type: "lease", crawl: this.ledger.outbox.crawl, id, rules: this.#rules, slots, hosts };
    if (model) {
      lease.model = { hash: model.hash, judge: agent.models.has(model.hash) ? undefined : model.judge };
      agent.models.add(model.hash);
    }
    return lease;
  }

  #hostLease(host: string, entries: CrawlUrl[], round: LeaseBatch): HostLease {
    const { privileges, store } = this.ledger;
    const { readyAt, slowdownMs } = this.registry.assignment(host);
    return {
      host,
      tasks: entries.map((entry) => this.#task(entry)),
      trusted: privileges.isTrusted(host),
      credentials: privileges.credentialsFor(host),
      probe: round.probes.has(host),
      handover: round.handovers.has(host)
        ? { waitMs: Math.max(0, readyAt - now()), slowdownMs, memory: store.hosts.memoryOf(host) }
        : undefined,
    };
  }

  #task({ id, url, kind, hops, tries, depth }: CrawlUrl): Task {
    const { keepsAll, store, config: { scorer } } = this.ledger;
    const page = store.pages.find(id);
    const isWanted = Boolean(page?.topics.length || store.starts.labelOf(url)?.length);
    const keep = keepsAll || scorer !== undefined || isWanted || Boolean(page?.kept);
    // Only a page whose content is there, or is not missed, can be left at "unchanged".
    const isWhole = page && !page.gone && (page.hasContent || page.noindex || !(keepsAll || isWanted));
    const known = isWhole ? { bodyHash: page.bodyHash, etag: page.etag, lastModified: page.lastModified } : undefined;
    return {
      id,
      url,
      kind,
      hops,
      tries,
      isSeed: kind === "page" && depth === 0,
      keep,
      isRevisit: Boolean(page),
      known,
    };
  }
}
