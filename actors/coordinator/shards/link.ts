import { setTimeout as sleep } from "node:timers/promises";
import type { Plan } from "../../../core/config/plan.ts";
import type { Broker } from "../../transports/nats_broker.ts";
import { CLOSE_TIMEOUT_MS } from "../../transports/transport.ts";
import { areSameTerms, checkNewShard } from "./admission.ts";
import { Connector } from "./connector.ts";
import type { Member } from "./member.ts";
import type { ShardState } from "./messages.ts";
import { Session } from "./session.ts";

interface Hooks {
  notify(message: string): void;
  signal?: AbortSignal;
}

/** Waits for the broker, and throws a `UserError` if a new folder could not join. So a refusal leaves no folder. */
export async function checkBeforeJoining(plan: Plan, { notify, signal }: Hooks): Promise<void> {
  const connector = new Connector(plan);
  for (let tries = 0;; tries++) {
    const problem = await connector.try((broker) => checkNewShard(broker, plan));
    if (!problem || signal?.aborted) return;
    if (problem.permanent) throw connector.refusal(problem);
    if (!tries) notify(`Waiting for the broker ${connector.name}: ${problem.detail}.`);
    await connector.pause(signal);
  }
}

/** Keeps a shard on the broker: one session after another, until it is closed or refused. */
export class BrokerLink {
  /** A `UserError` that must end the run. */
  failure: unknown;
  readonly #connector: Connector;
  readonly #closing = new AbortController();
  readonly #started = Promise.withResolvers<void>();
  readonly #ended: Promise<void>;
  #wakeUp = Promise.withResolvers<void>();
  #lastState: ShardState | undefined;
  #hasJoined = false;
  #hasWarned = false;

  constructor(plan: Plan, private readonly member: Member, private readonly hooks: Hooks) {
    this.#connector = new Connector(plan);
    hooks.signal?.addEventListener("abort", () => this.#started.resolve(), { signal: this.#closing.signal });
    if (hooks.signal?.aborted) this.#started.resolve();
    this.#ended = this.#run().catch((error) => this.#started.reject(this.failure = error));
  }

  /** Resolves when the shard may begin: it has joined, or has before under the same options. Rejects if it is refused. */
  get started(): Promise<void> {
    return this.#started.promise;
  }

  /** Has the session look for work. Call it after each commit. */
  wake(): void {
    this.#wakeUp.resolve();
  }

  /** Ends the session, after it has published `state`. Without one, as after an error, nothing more is sent. */
  async close(state?: ShardState): Promise<void> {
    this.#lastState ??= state;
    this.#closing.abort();
    this.wake();
    await Promise.race([this.#ended, sleep(2 * CLOSE_TIMEOUT_MS, undefined, { ref: false })]);
  }

  async #run(): Promise<void> {
    const { member, hooks } = this;
    const { signal } = this.#closing;
    while (!signal.aborted) {
      const problem = await this.#connector.try((broker) => this.#serve(broker));
      if (!problem || signal.aborted) return;
      if (problem.permanent && !this.#hasJoined) throw this.#connector.refusal(problem);
      const { joinedWith } = member.record;
      const mayGoOn = joinedWith && areSameTerms(joinedWith.options, member.terms);
      if (mayGoOn) this.#started.resolve();
      member.problem = problem.detail;
      if (!this.#hasWarned) {
        const meanwhile = mayGoOn ? "goes on with the URLs and the budget that it holds" : "waits for it";
        hooks.notify(
          `warning: the broker ${this.#connector.name} is out of reach: ${problem.detail}. This shard ${meanwhile}.`,
        );
      }
      this.#hasWarned = true;
      await this.#connector.pause(signal);
    }
  }

  async #serve(broker: Broker): Promise<void> {
    const { member, hooks } = this;
    const { signal } = this.#closing;
    let loss: unknown;
    broker.lost.then((cause) => {
      loss = cause ?? "the connection was lost";
      this.wake();
    });
    if (signal.aborted) return;
    const session = new Session(broker, member);
    await session.join();
    if (this.#hasWarned) hooks.notify(`The broker ${this.#connector.name} is within reach again.`);
    [member.problem, this.#hasJoined, this.#hasWarned] = [null, true, false];
    this.#started.resolve();
    try {
      for (;;) {
        await this.#wakeUp.promise;
        this.#wakeUp = Promise.withResolvers();
        if (loss) throw loss;
        if (signal.aborted) return this.#lastState && await session.leave(this.#lastState);
        if (member.result) await session.exchange();
      }
    } finally {
      member.published = undefined;
    }
  }
}
