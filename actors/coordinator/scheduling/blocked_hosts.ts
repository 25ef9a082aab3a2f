import { now } from "../../../core/util/clock.ts";
import type { HostRegistry } from "../../cluster/host_registry.ts";
import { TIMING } from "../../timing.ts";
import type { Outages } from "./outages.ts";
import type { Placement } from "./placement.ts";

/** What keeps the crawl from an origin for so long that it is not waited for. */
export class BlockedHosts {
  constructor(
    private readonly outages: Outages,
    private readonly registry: HostRegistry,
    private readonly placement: Placement,
  ) {}

  block(origin: string): boolean {
    return this.outages.of(origin) !== undefined || this.#pauseOf(origin) > TIMING.longestPause ||
      this.lacksAgent(origin);
  }

  lacksAgent(origin: string): boolean {
    return !this.placement.candidatesFor(this.registry.assignmentOf(origin)).length;
  }

  /** An outage or a pause, in words. */
  describe(origin: string): string {
    const pause = `asks for a pause of ${Math.ceil(this.#pauseOf(origin) / 60_000)} minutes`;
    return `${origin}: ${this.outages.of(origin)?.detail ?? pause}`;
  }

  #pauseOf(origin: string): number {
    return this.registry.assignmentOf(origin).readyAt - now();
  }
}
