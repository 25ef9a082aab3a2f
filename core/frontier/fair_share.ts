/**
 * Merges queues that share a budget: each item comes from the queue that has spent least, and among equals from the
 * first. `spentOn` is asked again after every item, so the caller charges as it goes.
 */
export function* fairShare<Item>(
  queues: ReadonlyMap<number, Iterator<Item>>,
  spentOn: (queue: number) => number,
): Generator<Item> {
  const open = new Map(queues);
  while (open.size) {
    const poorest = open.keys().reduce((a, b) => spentOn(b) < spentOn(a) ? b : a);
    const next = open.get(poorest)!.next();
    if (next.done) open.delete(poorest);
    else yield next.value;
  }
}
