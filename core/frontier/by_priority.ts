import TinyQueue from "tinyqueue";
import type { CrawlUrl } from "./crawl_url.ts";
import type { ReadonlyFrontier } from "./frontier.ts";
import type { QueueHead } from "./queue_heads.ts";

const RUN = 12;

/** Says which origins can take another URL. */
export interface OriginCapacity {
  hasRoom(origin: string): boolean;
  /** Is told of each origin that was passed over for lack of room. */
  waitFor?(origin: string): void;
}

interface Cursor {
  head: QueueHead;
  /** Entries read but not yet drawn, the best last. */
  read: CrawlUrl[];
  readSize: number;
}

/**
 * The URLs of one queue, best first across all origins that have room. The caller takes each entry out of its queue
 * before it asks for the next, or else stops. With `inRuns`, an origin whose turn has come gives several URLs: the order
 * is less exact, but there are fewer queries, and the links of one host's pages lie close together on the disk.
 */
export function* byPriority(
  frontier: ReadonlyFrontier,
  queue: number,
  capacity: OriginCapacity,
  inRuns: boolean = false,
): Generator<CrawlUrl> {
  frontier.flush();
  const cursors = new TinyQueue<Cursor>(
    frontier.heads.of(queue).map((head) => ({ head, read: [], readSize: 2 })),
    (a, b) => b.head.priority - a.head.priority || a.head.turn - b.head.turn,
  );
  for (let cursor; (cursor = cursors.pop());) {
    const { head } = cursor;
    if (!capacity.hasRoom(head.origin)) {
      capacity.waitFor?.(head.origin);
      continue;
    }
    if (cursor.read.length) {
      frontier.heads.served(head);
      do yield cursor.read.pop()!; while (inRuns && cursor.read.length && capacity.hasRoom(head.origin));
    }
    if (!cursor.read.length) cursor.read = frontier.best(head, inRuns ? RUN : cursor.readSize *= 2).reverse();
    if (cursor.read.length) {
      head.priority = cursor.read.at(-1)!.priority;
      cursors.push(cursor);
    } else frontier.heads.remove(head);
  }
}
