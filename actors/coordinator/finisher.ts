import { now } from "../../core/clock.ts";
import { countQueued, type Ending } from "../../core/store/status.ts";
import { hostOf } from "../../core/url/normalize.ts";
import type { Line } from "../hub/hub.ts";
import type { Chore } from "./chores/chore.ts";
import type { Dispatcher } from "./dispatcher.ts";
import type { LeaseTable } from "./lease_table.ts";
import type { Ledger } from "./ledger.ts";
import type { Obstacles } from "./obstacles.ts";
import type { Placement } from "./placement.ts";
import type { Setbacks } from "./setbacks.ts";

const OUTAGE_PATIENCE_MS = 18_000;
const AGENT_PATIENCE_MS = 30_000;
const MOST_OBSTACLES = 5;

interface Parts {
  leases: LeaseTable;
  obstacles: Obstacles;
  placement: Placement;
  lines: Line[];
  dispatcher: Dispatcher;
  setbacks: Setbacks;
  chores: Chore[];
}

/** Decides when a crawl is over, and why. */
export class Finisher {
  #blockedSince: number | undefined;
  readonly #told = new Map<Line, string | undefined>();

  constructor(private readonly ledger: Ledger, private readonly parts: Parts) {}

  /** Lets the chores do their work, and gives the ending if neither they nor the frontier have any left. */
  check(): Ending | undefined {
    const { chores, setbacks } = this.parts;
    this.#tellOfTroubles();
    const blocked = setbacks.areCooling ? undefined : this.#blockedOrigins();
    this.#blockedSince = blocked ? this.#blockedSince ?? now() : undefined;
    this.ledger.outages.hurried = blocked !== undefined;
    const agentless = blocked?.filter((origin) => this.parts.obstacles.lacksAgent(origin)) ?? [];
    const isIdle = blocked !== undefined && !agentless.length;
    const isDone = chores.reduce((idleSoFar, chore) => chore.step(idleSoFar) && idleSoFar, isIdle);
    if (agentless.length) return this.#giveUpOnAgents(agentless);
    if (!isDone) return undefined;
    if (blocked!.length) return this.#giveUpOn(blocked!);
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
      else if (this.parts.obstacles.block(head.origin)) blocked.add(head.origin);
      else return undefined;
    }
    return [...blocked];
  }

  #giveUpOnAgents(origins: string[]): Ending | undefined {
    const { lines: [_local, ...remote], placement } = this.parts;
    const isHopeless = this.ledger.plan.workers === 0 && remote.every(({ trouble }) => trouble?.lasting);
    if (!isHopeless && now() - this.#blockedSince! < AGENT_PATIENCE_MS) return undefined;
    const labels = new Set(origins.flatMap((origin) => placement.labelOf(hostOf(`${origin}/`)) ?? []));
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

  #giveUpOn(origins: string[]): Ending | undefined {
    const { outages } = this.ledger, failing = origins.flatMap((origin) => outages.of(origin) ?? []);
    // A name that is unknown, or a certificate that is bad, will be so in twenty seconds too.
    const mayMend = failing.some(({ reason, failures }) => failures < 2 || (reason !== "dns" && reason !== "tls"));
    if (mayMend && now() - this.#blockedSince! < OUTAGE_PATIENCE_MS) return undefined;
    const obstacles = origins.slice(0, MOST_OBSTACLES).map((origin) => this.parts.obstacles.describe(origin));
    if (origins.length > MOST_OBSTACLES) obstacles.push(`and ${origins.length - MOST_OBSTACLES} more`);
    return { reason: failing.length ? "unreachable" : "paused", obstacles };
  }
}
