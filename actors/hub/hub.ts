import { now } from "../../core/clock.ts";
import { Mailbox } from "../mailbox.ts";
import {
  type Hello,
  PROTOCOL,
  type ToAgent,
  type ToCoordinator,
  toCoordinatorSchema,
  type ToOffice,
} from "../messages.ts";
import { TIMING } from "../timing.ts";
import type { Transport, Trouble } from "../transports/transport.ts";
import { AgentLink } from "./agent_link.ts";
import { HostRegistry } from "./host_registry.ts";

/** One transport, and the agents that have answered on it. */
export interface Line {
  /** What the user calls it. */
  readonly name: string;
  readonly agents: Map<string, AgentLink>;
  /** The last thing that went wrong on it, until an agent answers again. */
  trouble?: Trouble;
  send(to: string, message: ToAgent | ToOffice): void;
  close(): Promise<void>;
}

export interface Arrival {
  message: Exclude<ToCoordinator, Hello>;
  line: Line;
  /** Nothing for other actors, and for an agent that has not yet answered a roll call. */
  agent: AgentLink | undefined;
  bytes: number;
}

/** A coordinator, as the hub sees it. */
export interface Member {
  receive(arrival: Arrival): void;
  /** An agent has come within reach. */
  wake(): void;
  fail(error: unknown): void;
}

const FORGET_AGENT_MS = 3600 * 1000;

/** What the crawls of one process share: the lines to other actors, and the registry of who holds which host. */
export class Hub {
  readonly hosts = new HostRegistry();
  readonly #members = new Map<string, Member>();

  /** Opens a line, and calls the roll at `callees` for as long as it is open. */
  connect(name: string, transport: Transport, callees: string[]): Line {
    const mailbox = new Mailbox<ToCoordinator, ToAgent | ToOffice>(transport, toCoordinatorSchema);
    let timer: ReturnType<typeof setTimeout>;
    const line: Line = {
      name,
      agents: new Map(),
      send: (to, message) => mailbox.send(to, message),
      close: () => (clearTimeout(timer), mailbox.close()),
    };
    mailbox.listen({
      message: (message, { from, bytes }) => {
        if (message.type === "hello") return this.#greet(line, from, message);
        const agent = line.agents.get(from);
        if (agent) agent.heardAt = now();
        this.#members.get(message.crawl)?.receive({ message, line, agent, bytes });
      },
      stranger: (_, protocol) => {
        const detail =
          `an agent speaks protocol ${protocol}, and this Godwit ${PROTOCOL}; run one version on both sides`;
        line.trouble = { detail, lasting: true };
      },
      trouble: (trouble) => line.trouble = trouble,
      error: (error) => this.fail(error),
    });
    const callRoll = (waitMs: number): void => {
      for (const callee of callees) line.send(callee, { type: "roll-call" });
      for (const [address, { heardAt }] of line.agents) {
        if (now() - heardAt > FORGET_AGENT_MS) line.agents.delete(address);
      }
      timer = setTimeout(() => callRoll(Math.min(2 * waitMs, TIMING.rollCall)), waitMs);
    };
    // The first calls come quickly, since a carrier that is still connecting drops them.
    callRoll(TIMING.rollCall / 8);
    return line;
  }

  join(crawl: string, member: Member): void {
    this.#members.set(crawl, member);
  }

  leave(crawl: string): void {
    this.#members.delete(crawl);
  }

  /** Ends every crawl with this error. */
  fail(error: unknown): void {
    for (const member of this.#members.values()) member.fail(error);
  }

  #greet(line: Line, address: string, { profile, models }: Hello): void {
    const known = line.agents.get(address), wasAlive = known?.isAlive;
    const agent = known ?? new AgentLink(address, profile, (message) => line.send(address, message));
    line.agents.set(address, Object.assign(agent, { profile, heardAt: now() }));
    for (const hash of models) agent.models.add(hash);
    if (!wasAlive || !line.trouble?.lasting) line.trouble = undefined;
    if (!wasAlive) { for (const member of this.#members.values()) member.wake(); }
  }
}
