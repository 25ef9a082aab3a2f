import { now } from "../clock.ts";

/** A limit on requests that spans hosts, such as a crawl's `--concurrency`. */
export interface Pool {
  active: number;
  hasRoom(): boolean;
}

export interface Ticket {
  delayMs: number;
  perHost: number;
  pool: Pool;
  /** The turn is given up if it cannot start within this time. */
  patienceMs: number;
  /** Goes before those that wait, as a redirect hop does. */
  urgent: boolean;
  signal: AbortSignal;
}

interface Waiter extends Ticket {
  deadline: number;
  admit(admitted: boolean): void;
}

/** One host's politeness clock. */
export class Gate {
  readonly waiters: Waiter[] = [];
  active = 0;
  /** No request starts before this time. */
  readyAt = 0;
  /** The least gap between requests while the host struggles. */
  slowdownMs = 0;
  timer: ReturnType<typeof setTimeout> | undefined;

  pause(ms: number): void {
    this.readyAt = Math.max(this.readyAt, now() + ms);
  }
}

/** How long an unused gate is kept, so that a slowdown outlasts a gap in the work. */
const IDLE_MS = 60_000;

/** Lets requests start one by one, so that every host's delay and limit hold across all crawls of an agent. */
export class Turnstile {
  readonly #gates = new Map<string, Gate>();
  /** For each pool, the gates that only wait for room in it, longest first. */
  readonly #due = new Map<Pool, Set<Gate>>();

  gateOf(host: string): Gate {
    let gate = this.#gates.get(host);
    if (!gate) this.#gates.set(host, gate = new Gate());
    return gate;
  }

  /** Runs `request` in its turn. Resolves to nothing if the turn does not come in time. */
  async pass<Result>(
    host: string,
    ticket: Ticket,
    request: (gate: Gate) => Promise<Result>,
  ): Promise<Result | undefined> {
    const gate = this.gateOf(host);
    const admitted = await new Promise<boolean>((admit) => {
      const waiter = { ...ticket, deadline: now() + ticket.patienceMs, admit };
      if (isHopeless(waiter, gate)) return admit(false);
      gate.waiters[ticket.urgent ? "unshift" : "push"](waiter);
      this.#advance(gate);
    });
    if (!admitted) return undefined;
    try {
      return await request(gate);
    } finally {
      gate.active--;
      ticket.pool.active--;
      this.wake();
      this.#advance(gate);
    }
  }

  /** To be called when a pool may have room again. */
  wake(): void {
    for (const [pool, gates] of this.#due) {
      for (const gate of gates) {
        if (!pool.hasRoom()) break;
        gates.delete(gate);
        this.#advance(gate);
      }
      if (!gates.size) this.#due.delete(pool);
    }
  }

  /** Turns away those whose time has run out, and forgets idle hosts. To be called a few times a second. */
  sweep(): void {
    for (const [host, gate] of this.#gates) {
      if (gate.waiters.length) {
        for (const waiter of gate.waiters.splice(0)) {
          if (isHopeless(waiter, gate)) waiter.admit(false);
          else gate.waiters.push(waiter);
        }
        this.#advance(gate);
      } else if (!gate.active && gate.readyAt < now() - IDLE_MS) this.#gates.delete(host);
    }
  }

  #advance(gate: Gate): void {
    clearTimeout(gate.timer);
    for (let next; (next = gate.waiters[0]) && gate.active < next.perHost;) {
      const wait = gate.readyAt - now();
      if (wait > 0) {
        gate.timer = setTimeout(() => this.#advance(gate), Math.min(Math.ceil(wait), IDLE_MS));
        return;
      }
      if (!next.pool.hasRoom()) {
        return void this.#due.set(next.pool, (this.#due.get(next.pool) ?? new Set<Gate>()).add(gate));
      }
      gate.waiters.shift();
      gate.active++;
      next.pool.active++;
      gate.pause(Math.max(next.delayMs, gate.slowdownMs));
      next.admit(true);
    }
  }
}

function isHopeless({ deadline, signal }: Waiter, gate: Gate): boolean {
  return signal.aborted || Math.max(now(), gate.readyAt) > deadline;
}
