import type { OriginQueue } from "../store/urls.ts";

/** What is kept in memory of one origin's URLs in one queue. */
export interface QueueHead extends OriginQueue {
  /** No URL in the queue has a higher one. Reading the queue makes it exact. */
  priority: number;
  /** When the queue was last drawn from, so that equal queues take turns. */
  turn: number;
}

/** The heads of all queues: enough to know which origin to read next without a query. */
export class QueueHeads {
  readonly #queues = new Map<number, Map<string, QueueHead>>();
  #turn = 0;

  get queues(): number[] {
    return [...this.#queues.keys()];
  }

  of(queue: number): QueueHead[] {
    return [...this.#queues.get(queue)?.values() ?? []];
  }

  raise({ queue, origin, priority }: OriginQueue & { priority: number }): void {
    let heads = this.#queues.get(queue);
    if (!heads) this.#queues.set(queue, heads = new Map());
    const head = heads.get(origin);
    if (head) head.priority = Math.max(head.priority, priority);
    else heads.set(origin, { queue, origin, priority, turn: 0 });
  }

  served(head: QueueHead): void {
    head.turn = ++this.#turn;
  }

  remove({ queue, origin }: OriginQueue): void {
    const heads = this.#queues.get(queue);
    if (heads?.delete(origin) && !heads.size) this.#queues.delete(queue);
  }
}
