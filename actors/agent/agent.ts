import { messageOf } from "../../core/errors.ts";
import type { Fetcher } from "../../core/http/fetcher.ts";
import { HostThrottle } from "../../core/politeness/host_throttle.ts";
import { Mailbox } from "../mailbox.ts";
import { type Profile, type ToAgent, toAgentSchema, type ToCoordinator } from "../messages.ts";
import { TIMING } from "../timing.ts";
import type { ConnectionProblem, Transport } from "../transports/transport.ts";
import { CrawlSession } from "./crawl_session.ts";
import { ModelCache } from "./model_cache.ts";

export interface AgentOptions extends Profile {
  fetcher: Fetcher;
  /** A shelf that outlives the agent. */
  models?: ModelCache;
  /** An error that belongs to no crawl, such as a broken transport. */
  onError(error: unknown): void;
  /** An error that ended the agent's work for one crawl. That crawl's coordinator has been told. */
  onCrawlError?(crawl: string, error: unknown): void;
  onProblem?(problem: ConnectionProblem): void;
  onCrawl?(crawl: string): void;
}

/** A frontier agent: fetches, judges and ships the URLs that it is leased, for any number of crawls. */
export class FrontierAgent {
  readonly #mailbox: Mailbox<ToAgent, ToCoordinator>;
  readonly #sessionsByCrawl = new Map<string, CrawlSession>();
  readonly #throttle = new HostThrottle();
  readonly #models: ModelCache;
  readonly #ticker = setInterval(() => this.#tick(), TIMING.shipment);
  #onIdle: (() => void) | undefined;

  constructor(transport: Transport, private readonly options: AgentOptions) {
    this.#models = options.models ?? new ModelCache();
    this.#mailbox = new Mailbox(transport, toAgentSchema);
    this.#mailbox.listen({
      message: (message, { from }) => {
        try {
          this.#handle(message, from);
        } catch (error) {
          if ("crawl" in message) this.#failCrawl(message.crawl, from, error);
          else options.onError(error);
        }
      },
      // The answer is in this protocol, which tells the caller that the two differ.
      wrongProtocol: (from) => this.#greet(from),
      problem: options.onProblem,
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
    for (const crawl of this.#sessionsByCrawl.keys()) this.#dismiss(crawl);
    await this.#mailbox.close();
  }

  #handle(message: ToAgent, from: string): void {
    switch (message.type) {
      case "roll-call":
        return this.#greet(from);
      case "lease":
        return this.#sessionFor(message.crawl, from).accept(message);
      case "receipt":
        return this.#sessionsByCrawl.get(message.crawl)?.acknowledge(message.id, message.voided);
      case "model":
        return this.#models.put(message.hash, message.judge, message.asked);
      case "dismissal":
        return this.#dismiss(message.crawl);
    }
  }

  #greet(coordinator: string): void {
    const { name, kind, labels, allowPrivate } = this.options;
    const profile = { name, kind, labels, allowPrivate };
    this.#mailbox.send(coordinator, { type: "hello", profile, models: this.#models.hashes });
  }

  #sessionFor(crawl: string, coordinator: string): CrawlSession {
    let session = this.#sessionsByCrawl.get(crawl);
    if (!session) {
      session = new CrawlSession(crawl, {
        ...this.options,
        throttle: this.#throttle,
        models: this.#models,
        send: (message) => this.#send(coordinator, message),
        fail: (error) => this.#failCrawl(crawl, coordinator, error),
      });
      this.options.onCrawl?.(crawl);
      this.#sessionsByCrawl.set(crawl, session);
    }
    return session;
  }

  #send(coordinator: string, message: ToCoordinator): void {
    this.#mailbox.send(coordinator, message);
    if (this.#onIdle) queueMicrotask(() => this.#checkIdle());
  }

  /** Ends the work for one crawl and tells its coordinator. If that message is lost, the next lease starts afresh. */
  #failCrawl(crawl: string, coordinator: string, error: unknown): void {
    this.#dismiss(crawl);
    const stack = error instanceof Error ? error.stack : undefined;
    this.#send(coordinator, { type: "error", crawl, agent: this.options.name, message: messageOf(error), stack });
    this.options.onCrawlError?.(crawl, error);
  }

  #dismiss(crawl: string): void {
    this.#sessionsByCrawl.get(crawl)?.abandon();
    this.#sessionsByCrawl.delete(crawl);
    this.#throttle.sweep();
  }

  #checkIdle(): void {
    if (this.#sessionsByCrawl.values().every((session) => session.isIdle)) this.#onIdle?.();
  }

  #tick(): void {
    for (const [crawl, session] of this.#sessionsByCrawl) {
      if (session.isOrphaned) this.#dismiss(crawl);
      else session.tick();
    }
    this.#throttle.sweep();
  }
}
