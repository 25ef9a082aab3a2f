import type { AgentLink } from "../cluster/agent_link.ts";
import type { SharedActor, ToAgent, ToSharedActor } from "../messages.ts";

interface Dependencies {
  toSharedActor(actor: SharedActor, message: ToSharedActor): void;
  /** Runs an event in a step of its own. */
  step(event: () => void): void;
  fail(error: unknown): void;
}

/** Holds a step's messages and other side effects until the step is committed. */
export class Outbox {
  /** Names this run in messages. */
  readonly crawl = crypto.randomUUID().slice(-12);
  readonly #closed = new AbortController();
  readonly #pending: (() => void)[] = [];

  constructor(private readonly deps: Dependencies) {}

  /** Aborts when the run ends. */
  get signal(): AbortSignal {
    return this.#closed.signal;
  }

  send(to: SharedActor, message: ToSharedActor): void {
    this.#pending.push(() => this.deps.toSharedActor(to, message));
  }

  sendToAgent(agent: AgentLink, message: ToAgent): void {
    this.#pending.push(() => agent.send(message));
  }

  /** Does `work` outside any step, and then applies its result in a step of its own. If it throws, the run fails. */
  later<Result>(work: () => Promise<Result>, apply: (result: Result) => void): void {
    this.#pending.push(() => work().then((result) => this.deps.step(() => apply(result)), this.deps.fail));
  }

  /** Call it after the commit. */
  flush(): void {
    for (const send of this.#pending.splice(0)) send();
  }

  close(): void {
    this.#closed.abort();
  }
}
