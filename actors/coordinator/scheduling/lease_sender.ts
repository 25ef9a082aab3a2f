import type { Plan } from "../../../core/config/plan.ts";
import { type CrawlUrl, isSeed } from "../../../core/frontier/crawl_url.ts";
import type { HostAccess } from "../../../core/politeness/host_access.ts";
import type { Store } from "../../../core/store/store.ts";
import { hostOf } from "../../../core/url/normalize.ts";
import { now, wallClock } from "../../../core/util/clock.ts";
import type { AgentLink } from "../../cluster/agent_link.ts";
import type { HostRegistry } from "../../cluster/host_registry.ts";
import type { HostLease, Lease, Rules, Task } from "../../messages.ts";
import { rulesOf } from "../../rules.ts";
import type { FormJob } from "../forms/form_job.ts";
import type { RefetchJob } from "../jobs/refetch.ts";
import type { TrainingJob } from "../jobs/training.ts";
import type { Outbox } from "../outbox.ts";
import type { LeaseBatch } from "./batch.ts";
import type { OpenLease } from "./leases.ts";

interface Dependencies {
  store: Pick<Store, "hosts" | "pages" | "starts">;
  plan: Plan;
  hostAccess: HostAccess;
  hosts: HostRegistry;
  training: Pick<TrainingJob, "model">;
  refetch: Pick<RefetchJob, "wantsAllContentFrom">;
  forms: Pick<FormJob, "questionOf"> | undefined;
  outbox: Outbox;
  isFocused: boolean;
  keepsAll: boolean;
  hasScorer: boolean;
  browser: string | undefined;
  renewsRobots: boolean;
}

/** Sends agents their leases, each with all that is needed to fetch and score its URLs. */
export class LeaseSender {
  readonly #rules: Rules;

  constructor(private readonly deps: Dependencies) {
    const { plan, hostAccess, isFocused, browser, renewsRobots } = deps;
    const renewRobotsBefore = renewsRobots ? wallClock() : undefined;
    this.#rules = rulesOf(plan, hostAccess, { linkContext: isFocused, browser, renewRobotsBefore });
  }

  send({ id, agent, slots, entries }: OpenLease, batch: LeaseBatch): void {
    const { outbox, refetch, training: { model } } = this.deps;
    const wantsAll = refetch.wantsAllContentFrom(agent);
    const byHost = Map.groupBy(entries.values(), (entry) => hostOf(entry.url));
    const hosts = [...byHost].map(([host, entries]) => this.#hostLease(host, entries, batch, wantsAll));
    const lease: Lease = { type: "lease", crawl: outbox.crawl, id, rules: this.#rules, slots, hosts };
    if (model) {
      lease.model = { hash: model.hash, judge: agent.models.has(model.hash) ? undefined : model.bytes };
      agent.models.add(model.hash);
    }
    outbox.sendToAgent(agent, lease);
  }

  /** Answers an agent that lacks the model `asked` with the newest one. A stateless agent gets it with its next lease. */
  sendModel(agent: AgentLink, asked: string): void {
    const { outbox, training: { model } } = this.deps;
    agent.models.delete(asked);
    if (!model || agent.isStateless) return;
    agent.models.add(model.hash);
    outbox.sendToAgent(agent, { type: "model", crawl: outbox.crawl, asked, hash: model.hash, judge: model.bytes });
  }

  #hostLease(host: string, entries: CrawlUrl[], batch: LeaseBatch, wantsAll: boolean): HostLease {
    const { hostAccess, store, hosts } = this.deps;
    const assignment = hosts.assignment(host);
    const waitMs = Math.max(0, hosts.readyAt(assignment, this.#rules.delayMs) - now());
    return {
      host,
      tasks: entries.map((entry) => this.#task(entry, wantsAll)),
      trusted: hostAccess.isTrusted(host),
      credentials: hostAccess.credentialsFor(host),
      probe: batch.probes.has(host),
      rereadsRobots: store.hosts.takeExpiry(host) || undefined,
      handover: batch.handovers.has(host)
        ? { waitMs, slowdownMs: assignment.slowdownMs, memory: store.hosts.memoryOf(host) }
        : undefined,
    };
  }

  #task(entry: CrawlUrl, wantsAll: boolean): Task {
    const { store, plan, forms, keepsAll, hasScorer } = this.deps;
    const { id, url, kind, hops, tries } = entry;
    if (kind === "query") {
      const question = forms && { ...forms.questionOf(entry), item: plan.item?.trim() };
      return { id, url, kind, hops, tries, isSeed: false, keep: true, isRevisit: false, question };
    }
    const page = store.pages.find(id);
    const isWanted = keepsAll || Boolean(page?.topics.length || store.starts.labelOf(url)?.length);
    const keep = isWanted || hasScorer || (page ? page.kept : wantsAll);
    // "Unchanged" is no answer for a page whose content is wanted but not stored.
    const isComplete = page && !page.gone && (page.hasContent || page.noindex || !isWanted);
    // Nor is it for a page that is now to be rendered for the first time.
    const isUnread = page && !page.rendered && (plan.render === "always" || (page.shell && plan.render === "auto"));
    const known = isComplete && !isUnread
      ? { bodyHash: page.bodyHash, etag: page.etag, lastModified: page.lastModified }
      : undefined;
    const isRevisit = page !== undefined && !(isUnread && page.shell);
    return { id, url, kind, hops, tries, isSeed: isSeed(entry), keep, isRevisit, known, wasRendered: page?.rendered };
  }
}
