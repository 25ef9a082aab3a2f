import { now } from "../../core/clock.ts";
import type { Hello, ToAgent } from "../messages.ts";
import { TIMING } from "../timing.ts";

/** An agent as the coordinators of one process know it. */
export class AgentLink {
  name = "";
  /** The hashes of the models that it has, or has been sent. */
  readonly models = new Set<string>();
  /** The hosts on which it has URLs outstanding. */
  readonly busyHosts = new Set<string>();
  heardAt = now();

  constructor(readonly send: (message: ToAgent) => void) {}

  get isAlive(): boolean {
    return now() - this.heardAt < TIMING.lease;
  }

  greet({ name, models }: Hello): void {
    this.name = name;
    for (const hash of models) this.models.add(hash);
  }
}
