import type { Fetcher } from "../../core/http/fetcher.ts";
import { Turnstile } from "../../core/politeness/turnstile.ts";
import { Mailbox } from "../mailbox.ts";
import { type Profile, type ToAgent, toAgentSchema, type ToCoordinator } from "../messages.ts";
import { TIMING } from "../timing.ts";
import type { Transport, Trouble } from "../transports/transport.ts";
import { Assignment } from "./assignment.ts";
import { ModelShelf } from "./model_shelf.ts";

export interface AgentOptions extends Profile {
  fetcher: Fetcher;
  /** A shelf that outlives the agent. */
  models?: ModelShelf;
  onError(error: unknown): void;
  onTrouble?(trouble: Trouble): void;
  onCrawl?(crawl: string): void;
}

/** A frontier agent: fetches, judges and ships the URLs that it is leased, for any number of crawls. */
export class FrontierAgent {
  readonly #mailbox: Mailbox<ToAgent, ToCoordinator>;
  readonly #assignments = new Map<string, Assignment>();
  readonly #turnstile = new Turnstile();
  readonly #models: ModelShelf;
  readonly #ticker = setInterval(() => this.#tick(), TIMING.shipment);
  #onIdle: (() => void) | undefined;

  constructor(transport: Transport, private readonly options: AgentOptions) {
    this.#models = options.models ?? new ModelShelf();
    this.#mailbox = new Mailbox(transport, toAgentSchema);
    this.#mailbox.listen({
      message: (message, { from }) => {
        try {
          this.#handle(message, from);
        } catch (error) {
          options.onError(error);
        }
      },
      // The answer is in this protocol, which tells the caller that the two differ.
      stranger: (from) => this.#greet(from),
      trouble: options.onTrouble,
      error: options.onError,
    });
  }

  /** Calls back as soon as all that was leased has been shipped. */
  whenIdle(onIdle: () => void): void {
    this.#onIdle = onIdle;
    this.#checkIdle();
  }

  async close(): Promise<void> {
    clearInterval(this.#ticker);
    for (const crawl of this.#assignments.keys()) this.#dismiss(crawl);
    await this.#mailbox.close();
  }

  #handle(message: ToAgent, from: string): void {
    switch (message.type) {
      case "roll-call":
        return this.#greet(from);
      case "lease":
        return this.#assignmentFor(message.crawl, from).accept(message);
      case "receipt":
        return this.#assignments.get(message.crawl)?.acknowledge(message.id, message.voided);
      case "model":
        return this.#models.put(message.hash, message.judge, message.asked);
      case "dismissal":
        return this.#dismiss(message.crawl);
    }
  }

  #greet(coordinator: string): void {
    const { name, kind, labels, allowPrivate } = this.options, profile = { name, kind, labels, allowPrivate };
    this.#mailbox.send(coordinator, { type: "hello", profile, models: this.#models.hashes });
  }

  #assignmentFor(crawl: string, coordinator: string): Assignment {
    let assignment = this.#assignments.get(crawl);
    if (!assignment) {
      assignment = new Assignment(crawl, {
        ...this.options,
        turnstile: this.#turnstile,
        models: this.#models,
        send: (message) => {
          this.#mailbox.send(coordinator, message);
          if (this.#onIdle) queueMicrotask(() => this.#checkIdle());
        },
      });
      this.options.onCrawl?.(crawl);
      this.#assignments.set(crawl, assignment);
    }
    return assignment;
  }

  #dismiss(crawl: string): void {
    this.#assignments.get(crawl)?.abandon();
    this.#assignments.delete(crawl);
    this.#turnstile.sweep();
  }

  #checkIdle(): void {
    if (this.#assignments.values().every((assignment) => assignment.isIdle)) this.#onIdle?.();
  }

  #tick(): void {
    for (const [crawl, assignment] of this.#assignments) {
      if (assignment.isOrphaned) this.#dismiss(crawl);
      else assignment.tick();
    }
    this.#turnstile.sweep();
  }
}
