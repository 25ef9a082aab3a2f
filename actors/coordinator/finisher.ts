import { now } from "../../core/clock.ts";
import { LANES } from "../../core/frontier/entry.ts";
import { countQueued, type Ending } from "../../core/store/status.ts";
import { hostOf } from "../../core/url/normalize.ts";
import type { HostRegistry, Seat } from "../hub/host_registry.ts";
import type { Line } from "../hub/hub.ts";
import type { Dispatcher } from "./dispatcher.ts";
import type { LeaseTable } from "./lease_table.ts";
import type { Ledger } from "./ledger.ts";
import type { Placement } from "./placement.ts";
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
  placement: Placement;
  lines: Line[];
  dispatcher: Dispatcher;
  setbacks: Setbacks;
  tutor: Tutor;
}

/** Decides when a crawl is over, and why. */
export class Finisher {
  #blockedSince: number | undefined;
  readonly #told = new Map<Line, string | undefined>();
  /** Promoted pages are fetched again only with budget that nothing else could use. */
  #refetches = 0;

  constructor(private readonly ledger: Ledger, private readonly parts: Parts) {}

  check(): Ending | undefined {
    const { tutor, setbacks } = this.parts;
    this.#tellOfTroubles();
    const blocked = setbacks.areCooling ? undefined : this.#blockedOrigins();
    this.#blockedSince = blocked ? this.#blockedSince ?? now() : undefined;
    this.ledger.outages.hurried = blocked !== undefined;
    const agentless = blocked?.filter((origin) => this.#lacksAgent(origin)) ?? [];
    tutor.isFinishing = blocked !== undefined && !agentless.length;
    if (!blocked) return undefined;
    if (agentless.length) return this.#giveUpOnAgents(agentless);
    if (!tutor.isDone) return undefined;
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
      else if (this.#isBlocked(head.origin)) blocked.add(head.origin);
      else return undefined;
    }
    return [...blocked];
  }

  #isBlocked(origin: string): boolean {
    return this.ledger.outages.of(origin) !== undefined || this.#pauseOf(origin) > LONGEST_PAUSE_MS ||
      this.#lacksAgent(origin);
  }

  #giveUpOnAgents(origins: string[]): Ending | undefined {
    const { lines: [_local, ...remote], placement } = this.parts;
    const isHopeless = this.ledger.plan.workers === 0 && remote.every(({ trouble }) => trouble?.lasting);
    if (!isHopeless && now() - this.#blockedSince! < AGENT_PATIENCE_MS) return undefined;
    const labels = new Set(origins.flatMap((origin) => placement.labelOf(this.#seatOf(origin).host) ?? []));
    const silent = remote.filter(({ agents }) => !agents.values().some((agent) => agent.isAlive));
    return {
      reason: "no-agent",
      obstacles: [
        ...silent.map(({ name, trouble }) => `${name}: ${trouble?.detail ?? "no agent answers"}`),
        ...[...labels].map((label) => `hosts are pinned to "${label}", and no agent within reach has that label`),
      ],
    };
  }

  #tellOfTroubles(): void {
    for (const line of this.parts.lines) {
      const detail = line.trouble?.detail;
      if (detail && !this.#told.get(line)) this.ledger.notices.say(line.name, `warning: ${line.name}: ${detail}.`);
      this.#told.set(line, detail);
    }
  }

  #lacksAgent(origin: string): boolean {
    return !this.parts.placement.candidatesFor(this.#seatOf(origin)).length;
  }

  #seatOf(origin: string): Seat {
    return this.parts.registry.seat(hostOf(`${origin}/`));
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
    return this.#seatOf(origin).readyAt - now();
  }

  #refetchPromoted(): boolean {
    const { frontier, budget, store } = this.ledger;
    const urls = store.tally.get("promoted") ? store.pages.promoted(budget.left - this.#refetches) : [];
    for (const url of urls) frontier.update(frontier.find(url)!, { state: "queued", lane: LANES.paid, tries: 1 });
    this.#refetches += urls.length;
    return urls.length > 0;
  }
}
