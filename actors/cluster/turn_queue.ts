import { now } from "../../core/util/clock.ts";

/** A waiting crawl joins again in every step, so one that has not for this long has stopped waiting. */
const EXPIRY_MS = 500;

/** The crawls that wait for one host, first come first served, so that none can keep the host to itself. */
export class TurnQueue {
  /** Crawl → when its place expires. */
  readonly #waiting = new Map<string, number>();

  /** Whether no other crawl waits ahead of this one. */
  isNext(crawl: string): boolean {
    for (const [other, expiresAt] of this.#waiting) if (expiresAt > now()) return other === crawl;
    return true;
  }

  /** Puts a crawl at the end of the queue, or renews its place. */
  join(crawl: string): void {
    for (const [other, expiresAt] of this.#waiting) if (expiresAt <= now()) this.#waiting.delete(other);
    this.#waiting.set(crawl, now() + EXPIRY_MS);
  }

  leave(crawl: string): void {
    this.#waiting.delete(crawl);
  }
}
