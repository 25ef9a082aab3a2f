import { now } from "../../core/clock.ts";
import { LANES } from "../../core/frontier/entry.ts";
import { countQueued, type Ending } from "../../core/store/status.ts";
import { hostOf } from "../../core/url/normalize.ts";
import type { HostRegistry } from "../hub/host_registry.ts";
import type { Dispatcher } from "./dispatcher.ts";
import type { LeaseTable } from "./lease_table.ts";
import type { Ledger } from "./ledger.ts";
import type { Setbacks } from "./setbacks.ts";
import type { Tutor } from "./tutor.ts";

const OUTAGE_PATIENCE_MS = 18_000;
const AGENT_PATIENCE_MS = 30_000;
/** A crawl stops, to be resumed later, when all its hosts have asked for a longer pause than this. */
const LONGEST_PAUSE_MS = 15 * 60_000;
const MOST_OBSTACLES = 5;

interface Parts {
  leases: LeaseTable;
  registry: HostRegistry;
  dispatcher: Dispatcher;
  setbacks: Setbacks;
  tutor: Tutor;
}

/** Decides when a crawl is over, and why. */
export class Finisher {
  #blockedSince: number | undefined;
  #agentSeenAt = now();
  /** Promoted pages are fetched again only with budget that nothing else could use. */
  #refetches = 0;

  constructor(private readonly ledger: Ledger, private readonly parts: Parts) {}

  check(hasAgent: boolean): Ending | undefined {
    const { tutor, setbacks } = this.parts;
    if (hasAgent) this.#agentSeenAt = now();
    else if (now() - this.#agentSeenAt > AGENT_PATIENCE_MS) return { reason: "no-agent", obstacles: [] };

    const blocked = setbacks.areCooling ? undefined : this.#blockedOrigins();
    this.#blockedSince = blocked ? this.#blockedSince ?? now() : undefined;
    this.ledger.outages.hurried = tutor.isFinishing = blocked !== undefined;
    if (!blocked || !tutor.isDone) return undefined;
    if (blocked.length) return this.#giveUpOn(blocked);
    if (!this.ledger.examplesOnly && this.#refetchPromoted()) return undefined;
    return { reason: countQueued(this.ledger.store.tally) ? "budget" : "exhausted", obstacles: [] };
  }

  /** The origins with work left, if none of them can be worked on. */
  #blockedOrigins(): string[] | undefined {
    const { frontier, outages } = this.ledger, { leases, dispatcher } = this.parts, blocked = new Set<string>();
    for (const { origin } of leases.all.flatMap((lease) => lease.entries.values())) {
      if (!outages.of(origin)) return undefined;
      blocked.add(origin);
    }
    frontier.flush();
    for (const head of dispatcher.openLanes.flatMap((lane) => frontier.heads.of(lane))) {
      if (blocked.has(head.origin)) continue;
      if (!frontier.best(head, 1).length) frontier.heads.remove(head);
      else if (outages.of(head.origin) || this.#pauseOf(head.origin) > LONGEST_PAUSE_MS) blocked.add(head.origin);
      else return undefined;
    }
    return [...blocked];
  }

  #giveUpOn(origins: string[]): Ending | undefined {
    const { outages } = this.ledger, failing = origins.flatMap((origin) => outages.of(origin) ?? []);
    // A name that is unknown, or a certificate that is bad, will be so in twenty seconds too.
    const mayMend = failing.some(({ reason, failures }) => failures < 2 || (reason !== "dns" && reason !== "tls"));
    if (mayMend && now() - this.#blockedSince! < OUTAGE_PATIENCE_MS) return undefined;
    const obstacles = origins.slice(0, MOST_OBSTACLES).map((origin) =>
      `${origin}: ${
        outages.of(origin)?.detail ?? `asks for a pause of ${Math.ceil(this.#pauseOf(origin) / 60_000)} minutes`
      }`
    );
    if (origins.length > MOST_OBSTACLES) obstacles.push(`and ${origins.length - MOST_OBSTACLES} more`);
    return { reason: failing.length ? "unreachable" : "paused", obstacles };
  }

  #pauseOf(origin: string): number {
    return this.parts.registry.seat(hostOf(`${origin}/`)).readyAt - now();
  }

  #refetchPromoted(): boolean {
    const { frontier, budget, store } = this.ledger;
    const urls = store.tally.get("promoted") ? store.pages.promoted(budget.left - this.#refetches) : [];
    for (const url of urls) frontier.update(frontier.find(url)!, { state: "queued", lane: LANES.paid, tries: 1 });
    this.#refetches += urls.length;
    return urls.length > 0;
  }
}
