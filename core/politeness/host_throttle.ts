import { now } from "../util/clock.ts";
import { endOfDelay, type OwnDelay, type PauseCause } from "./pauses.ts";

/** A limit on requests that spans hosts, such as a crawl's `--concurrency`. */
export interface Pool {
  active: number;
  hasRoom(): boolean;
}

/** The run of a crawl that makes a request. Its signal fires when it ends. */
export interface Requester {
  crawl: string;
  signal: AbortSignal;
}

/** The conditions under which a request may start. */
export interface FetchPermit {
  requester: Requester;
  /** The crawl's own delay, and the one that robots.txt asks for. */
  delayMs: number;
  crawlDelayMs: number;
  perHost: number;
  pool: Pool;
  /** The request is dropped if it cannot start within this time. */
  maxWaitMs: number;
  /** Goes to the front of the queue, as a redirect hop does. */
  urgent: boolean;
  signal: AbortSignal;
}

interface Waiter extends FetchPermit {
  deadline: number;
  admit(admitted: boolean): void;
}

/** The requests that wait for one host, and when the next may start. */
export class HostQueue {
  readonly waiters: Waiter[] = [];
  active = 0;
  /** No request starts before this time, whichever crawl makes it. */
  pausedUntil = 0;
  pauseCause: PauseCause | undefined;
  delay: (OwnDelay & Requester) | undefined;
  /** The minimum delay between requests while the host is overloaded. */
  slowdownMs = 0;
  timer: ReturnType<typeof setTimeout> | undefined;

  /** A pause without a cause is one that the coordinator has handed over. */
  pause(ms: number, cause?: PauseCause): void {
    const until = now() + ms;
    if (ms <= 0 || until <= this.pausedUntil) return;
    this.pausedUntil = until;
    this.pauseCause = cause;
  }

  /** When a crawl with this delay of its own may start a request. */
  readyAt(ownDelayMs: number): number {
    const { pausedUntil, delay } = this;
    return delay ? Math.max(pausedUntil, endOfDelay(delay, delay.signal.aborted, ownDelayMs)) : pausedUntil;
  }
}

/** How long an idle host's queue is kept, so that a slowdown outlasts a gap in the work. */
const IDLE_MS = 60_000;

/** Enforces each host's delay and limit on parallel requests, across all crawls of an agent. */
export class HostThrottle {
  readonly #hostQueues = new Map<string, HostQueue>();
  /** For each pool, the host queues that wait only for room in it, longest waiting first. */
  readonly #waitingForPool = new Map<Pool, Set<HostQueue>>();

  queueOf(host: string): HostQueue {
    let hostQueue = this.#hostQueues.get(host);
    if (!hostQueue) this.#hostQueues.set(host, hostQueue = new HostQueue());
    return hostQueue;
  }

  /** Runs `request` when the permit allows. Resolves to undefined if it is aborted or cannot start in time. */
  async schedule<Result>(
    host: string,
    permit: FetchPermit,
    request: (hostQueue: HostQueue) => Promise<Result>,
  ): Promise<Result | undefined> {
    const hostQueue = this.queueOf(host);
    const admitted = await new Promise<boolean>((admit) => {
      const waiter = { ...permit, deadline: now() + permit.maxWaitMs, admit };
      if (cannotStartInTime(waiter, hostQueue)) return admit(false);
      hostQueue.waiters[permit.urgent ? "unshift" : "push"](waiter);
      this.#startWaiters(hostQueue);
    });
    if (!admitted) return undefined;
    try {
      return await request(hostQueue);
    } finally {
      hostQueue.active--;
      permit.pool.active--;
      this.wake();
      this.#startWaiters(hostQueue);
    }
  }

  /** Call this when a pool may have room again. */
  wake(): void {
    for (const [pool, hostQueues] of this.#waitingForPool) {
      for (const hostQueue of hostQueues) {
        if (!pool.hasRoom()) break;
        hostQueues.delete(hostQueue);
        this.#startWaiters(hostQueue);
      }
      if (!hostQueues.size) this.#waitingForPool.delete(pool);
    }
  }

  /** Drops the requests that cannot start in time, and forgets idle hosts. Call it a few times a second. */
  sweep(): void {
    for (const [host, hostQueue] of this.#hostQueues) {
      if (hostQueue.waiters.length) {
        for (const waiter of hostQueue.waiters.splice(0)) {
          if (cannotStartInTime(waiter, hostQueue)) waiter.admit(false);
          else hostQueue.waiters.push(waiter);
        }
        this.#startWaiters(hostQueue);
      } else if (!hostQueue.active && hostQueue.readyAt(Infinity) < now() - IDLE_MS) this.#hostQueues.delete(host);
    }
  }

  #startWaiters(hostQueue: HostQueue): void {
    clearTimeout(hostQueue.timer);
    for (let next; (next = hostQueue.waiters[0]) && hostQueue.active < next.perHost;) {
      const wait = hostQueue.readyAt(next.delayMs) - now();
      if (wait > 0) {
        hostQueue.timer = setTimeout(() => this.#startWaiters(hostQueue), Math.min(Math.ceil(wait), IDLE_MS));
        return;
      }
      if (!next.pool.hasRoom()) {
        return void this.#waitingForPool.set(
          next.pool,
          (this.#waitingForPool.get(next.pool) ?? new Set<HostQueue>()).add(hostQueue),
        );
      }
      hostQueue.waiters.shift();
      hostQueue.active++;
      next.pool.active++;
      hostQueue.delay = { crawl: next.requester.crawl, signal: next.requester.signal, since: now(), ms: next.delayMs };
      hostQueue.pause(next.crawlDelayMs, "crawl-delay");
      hostQueue.pause(hostQueue.slowdownMs, "back-off");
      next.admit(true);
    }
  }
}

function cannotStartInTime({ deadline, delayMs, signal }: Waiter, hostQueue: HostQueue): boolean {
  return signal.aborted || Math.max(now(), hostQueue.readyAt(delayMs)) > deadline;
}
