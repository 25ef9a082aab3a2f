import type { QueueName } from "../store/urls.ts";

export interface Head extends QueueName {
  /** No URL in the queue has a higher one. Reading the queue makes it exact. */
  priority: number;
  /** When the queue was last drawn from, so that equal queues take turns. */
  turn: number;
}

/** What is kept in memory of each queue: enough to know which one to read next. */
export class QueueHeads {
  readonly #lanes = new Map<number, Map<string, Head>>();
  #turn = 0;

  get lanes(): number[] {
    return [...this.#lanes.keys()];
  }

  of(lane: number): Head[] {
    return [...this.#lanes.get(lane)?.values() ?? []];
  }

  raise({ lane, origin, priority }: QueueName & { priority: number }): void {
    let heads = this.#lanes.get(lane);
    if (!heads) this.#lanes.set(lane, heads = new Map());
    const head = heads.get(origin);
    if (head) head.priority = Math.max(head.priority, priority);
    else heads.set(origin, { lane, origin, priority, turn: 0 });
  }

  served(head: Head): void {
    head.turn = ++this.#turn;
  }

  remove({ lane, origin }: QueueName): void {
    const heads = this.#lanes.get(lane);
    if (heads?.delete(origin) && !heads.size) this.#lanes.delete(lane);
  }
}
