import { now } from "../../core/util/clock.ts";
import { Mailbox } from "../mailbox.ts";
import {
  type Hello,
  PROTOCOL,
  type ToAgent,
  type ToCoordinator,
  toCoordinatorSchema,
  type ToSharedActor,
} from "../messages.ts";
import { TIMING } from "../timing.ts";
import type { ConnectionProblem, Transport } from "../transports/transport.ts";
import { AgentLink } from "./agent_link.ts";
import { HostRegistry } from "./host_registry.ts";

/** One transport, and the agents that have answered on it. */
export interface Channel {
  /** What the user calls it. */
  readonly name: string;
  readonly agents: Map<string, AgentLink>;
  /** The last thing that went wrong on it, until an agent answers again. */
  problem?: ConnectionProblem;
  send(to: string, message: ToAgent | ToSharedActor): void;
  close(): Promise<void>;
}

/** A message for a coordinator, and where it came from. */
export interface Incoming {
  message: Exclude<ToCoordinator, Hello>;
  channel: Channel;
  /** Undefined for other actors, and for an agent that has not yet answered a poll. */
  agent: AgentLink | undefined;
  bytes: number;
}

/** A coordinator, as the cluster sees it. */
export interface CrawlEndpoint {
  receive(incoming: Incoming): void;
  /** An agent has come within reach. */
  wake(): void;
  fail(error: unknown): void;
}

const FORGET_AGENT_MS = 3600 * 1000;

/** What the crawls of one process share: the channels to other actors, and the registry of who holds which host. */
export class Cluster {
  readonly hosts = new HostRegistry();
  readonly #crawls = new Map<string, CrawlEndpoint>();

  /** Opens a channel, and polls `addresses` for agents for as long as it is open. */
  connect(name: string, transport: Transport, addresses: string[]): Channel {
    const mailbox = new Mailbox<ToCoordinator, ToAgent | ToSharedActor>(transport, toCoordinatorSchema);
    let timer: ReturnType<typeof setTimeout>;
    const channel: Channel = {
      name,
      agents: new Map(),
      send: (to, message) => mailbox.send(to, message),
      close: () => (clearTimeout(timer), mailbox.close()),
    };
    mailbox.listen({
      message: (message, { from, bytes }) => {
        if (message.type === "hello") return this.#register(channel, from, message);
        const agent = channel.agents.get(from);
        if (agent) agent.heardAt = now();
        this.#crawls.get(message.crawl)?.receive({ message, channel, agent, bytes });
      },
      wrongProtocol: (_, protocol) => {
        const detail =
          `an agent speaks protocol ${protocol}, and this Godwit ${PROTOCOL}; run one version on both sides`;
        channel.problem = { detail, permanent: true };
      },
      problem: (problem) => channel.problem = problem,
      error: (error) => this.fail(error),
    });
    const poll = (waitMs: number): void => {
      for (const address of addresses) channel.send(address, { type: "roll-call" });
      for (const [address, { heardAt }] of channel.agents) {
        if (now() - heardAt > FORGET_AGENT_MS) channel.agents.delete(address);
      }
      timer = setTimeout(() => poll(Math.min(2 * waitMs, TIMING.agentPoll)), waitMs);
    };
    // The first polls come quickly, since a transport that is still connecting drops them.
    poll(TIMING.agentPoll / 8);
    return channel;
  }

  join(crawl: string, endpoint: CrawlEndpoint): void {
    this.#crawls.set(crawl, endpoint);
  }

  leave(crawl: string): void {
    this.#crawls.delete(crawl);
    this.hosts.noteEnded(crawl);
  }

  /** Ends every crawl with this error. It is for a dead Worker or transport, which all crawls depend on. */
  fail(error: unknown): void {
    for (const endpoint of this.#crawls.values()) endpoint.fail(error);
  }

  #register(channel: Channel, address: string, { profile, models }: Hello): void {
    const known = channel.agents.get(address);
    const wasAlive = known?.isAlive;
    const agent = known ?? new AgentLink(address, profile, (message) => channel.send(address, message));
    channel.agents.set(address, Object.assign(agent, { profile, heardAt: now() }));
    for (const hash of models) agent.models.add(hash);
    if (!wasAlive || !channel.problem?.permanent) channel.problem = undefined;
    if (!wasAlive) { for (const endpoint of this.#crawls.values()) endpoint.wake(); }
  }
}
