import { now } from "../../core/clock.ts";
import { Mailbox } from "../mailbox.ts";
import { type Hello, type ToAgent, type ToClassifier, type ToCoordinator, toCoordinatorSchema } from "../messages.ts";
import { TIMING } from "../timing.ts";
import type { Transport } from "../transports/transport.ts";
import { AgentLink } from "./agent_link.ts";
import { HostRegistry } from "./host_registry.ts";

/** One transport, and the agents that have answered on it. */
export interface Line {
  readonly agents: Map<string, AgentLink>;
  send(to: string, message: ToAgent | ToClassifier): void;
}

export interface Arrival {
  message: Exclude<ToCoordinator, Hello>;
  /** Nothing for the classifier, and for an agent that has not yet answered a roll call. */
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

/** What the crawls of one process share: the lines to other actors, and the registry of who holds which host. */
export class Hub {
  readonly hosts = new HostRegistry();
  readonly #members = new Map<string, Member>();
  readonly #closers = new Set<() => Promise<void>>();

  /** Opens a line, and calls the roll at `callees` for as long as it is open. */
  connect(transport: Transport, callees: string[]): Line {
    const mailbox = new Mailbox<ToCoordinator, ToAgent | ToClassifier>(transport, toCoordinatorSchema);
    const line: Line = { agents: new Map(), send: (to, message) => mailbox.send(to, message) };
    mailbox.listen({
      message: (message, { from, bytes }) => {
        if (message.type === "hello") return this.#greet(line, from, message);
        const agent = line.agents.get(from);
        if (agent) agent.heardAt = now();
        this.#members.get(message.crawl)?.receive({ message, agent, bytes });
      },
      error: (error) => this.fail(error),
    });
    const callRoll = (): void => callees.forEach((callee) => line.send(callee, { type: "roll-call" }));
    const timer = setInterval(callRoll, TIMING.rollCall);
    callRoll();
    this.#closers.add(() => (clearInterval(timer), mailbox.close()));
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

  async close(): Promise<void> {
    await Promise.all([...this.#closers].map((close) => close()));
  }

  #greet(line: Line, address: string, hello: Hello): void {
    let agent = line.agents.get(address);
    const isBack = !agent?.isAlive;
    if (!agent) line.agents.set(address, agent = new AgentLink((message) => line.send(address, message)));
    agent.heardAt = now();
    agent.greet(hello);
    if (isBack) { for (const member of this.#members.values()) member.wake(); }
  }
}
