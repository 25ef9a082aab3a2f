import { pinMatcher } from "../../../core/config/pins.ts";
import type { AgentLink } from "../../cluster/agent_link.ts";
import type { HostAssignment, HostRegistry } from "../../cluster/host_registry.ts";
import type { Channel } from "../../cluster/cluster.ts";
import { isClearlyNearer } from "../../cluster/latency_probe.ts";
import type { HostReport } from "../../messages.ts";

export type MoveCause = "nearer" | "load" | "out of reach";

/** Decides which agent each host belongs to: by the user's pins, then by nearness, with an eye on load. */
export class Placement {
  /** The agents that this crawl can use now. */
  agents: AgentLink[] = [];
  readonly labelOf: (host: string) => string | undefined;

  constructor(
    pins: string[],
    private readonly registry: HostRegistry,
    private readonly channels: Channel[],
    private readonly onMove: (host: string, from: AgentLink, to: AgentLink, cause: MoveCause) => void,
  ) {
    this.labelOf = pinMatcher(pins);
  }

  /** All that have ever answered. */
  get known(): AgentLink[] {
    return this.channels.flatMap((channel) => [...channel.agents.values()]);
  }

  refresh(): void {
    this.agents = this.known.filter((agent) => agent.isAlive);
  }

  /** The agents that may fetch from a host. */
  candidatesFor({ host, isPrivate }: HostAssignment): AgentLink[] {
    const label = this.labelOf(host);
    if (label === undefined && !isPrivate) return this.agents;
    return this.agents.filter(({ profile }) =>
      (label === undefined || profile.name === label || profile.labels.includes(label)) &&
      (!isPrivate || profile.allowPrivate)
    );
  }

  /**
   * The agent that may be granted a URL of this host now, if any. A host changes hands only once all its URLs are
   * back, so two agents never ask it at the same time.
   */
  holderFor(assignment: HostAssignment): AgentLink | undefined {
    const candidates = this.candidatesFor(assignment);
    const prober = assignment.probe.prober(candidates);
    if (prober) return assignment.outstanding ? undefined : prober;
    if (!candidates.length) return undefined;
    if (!assignment.home) return leastBusy(candidates);
    if (!candidates.includes(assignment.home)) this.#move(assignment, leastBusy(candidates), "out of reach");
    return assignment.outstanding && assignment.holder !== assignment.home ? undefined : assignment.home;
  }

  /** Whether the host may soon move for nearness, so that it should not be granted much ahead. */
  isUnsettled(assignment: HostAssignment): boolean {
    return assignment.probe.isPending && this.agents.some(({ place }) => place !== this.agents[0].place);
  }

  review(report: HostReport, agent: AgentLink): void {
    const assignment = this.registry.assignment(report.host);
    const { probe, home } = assignment;
    const probed = probe.observe(agent, report, this.candidatesFor(assignment));
    if (!probed || !home) return;
    const distance = (agent: AgentLink): number => probe.distanceOf(agent) ?? Infinity;
    const [nearest] = probed.filter((agent) => !this.#isOverloaded(agent, 1)).sort((a, b) => distance(a) - distance(b));
    if (nearest && isClearlyNearer(distance(nearest), distance(home))) this.#move(assignment, nearest, "nearer");
  }

  /** Moves hosts from the busiest agent to the idlest, if that evens them out and costs no nearness. */
  rebalance(): void {
    if (this.agents.length < 2) return;
    const idlest = leastBusy(this.agents);
    const busiest = this.agents.reduce((a, b) => b.busyHosts.size > a.busyHosts.size ? b : a);
    if (busiest.busyHosts.size < 1.25 * idlest.busyHosts.size + 2) return;
    const assignments = [...busiest.busyHosts].map((host) => this.registry.assignment(host));
    const staying = assignments.filter(({ home }) => home === busiest);
    const leaving = assignments.length - staying.length;
    const excess = Math.floor((staying.length - idlest.busyHosts.size - leaving) / 2);
    if (excess < 1) return;
    let moved = 0;
    const movable = staying.values().filter((assignment) => {
      const [here, there] = [busiest, idlest].map((agent) => assignment.probe.distanceOf(agent));
      const losesNearness = here !== undefined && busiest.place !== idlest.place &&
        isClearlyNearer(here, there ?? Infinity);
      return this.candidatesFor(assignment).includes(idlest) &&
        (!losesNearness || this.#isOverloaded(busiest, -leaving - moved));
    });
    for (const assignment of movable.take(excess)) {
      this.#move(assignment, idlest, "load");
      moved++;
    }
  }

  /** However near it is, an agent takes only so much more than an even share of the hosts. */
  #isOverloaded(agent: AgentLink, more: number): boolean {
    const mean = this.agents.reduce((sum, { busyHosts }) => sum + busyHosts.size, 0) / this.agents.length;
    return agent.busyHosts.size + more > 1.5 * mean + 4;
  }

  #move(assignment: HostAssignment, to: AgentLink, cause: MoveCause): void {
    if (assignment.home!.place !== to.place) this.onMove(assignment.host, assignment.home!, to, cause);
    assignment.home = to;
  }
}

function leastBusy(agents: AgentLink[]): AgentLink {
  return agents.reduce((best, agent) => agent.busyHosts.size < best.busyHosts.size ? agent : best);
}
