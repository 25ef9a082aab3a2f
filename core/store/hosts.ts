import type { SavedHostState } from "../politeness/host_state.ts";
import type { PauseCause } from "../politeness/pauses.ts";
import { hostOf } from "../url/normalize.ts";
import type { Database } from "./database.ts";

/** How many requests a host has had. */
export interface HostCount {
  name: string;
  requests: number;
}

/** What a host's next request waits for, by the wall clock. */
export interface HostTimes {
  pausedUntil: number;
  pauseCause: PauseCause | null;
  /** When its last request started. */
  askedAt: number;
}

/** What the crawl remembers of each host that it has asked. */
export class HostTable {
  readonly #expired = new Set<string>();

  constructor(private readonly db: Database) {}

  get count(): number {
    return this.db.value<number>("SELECT max(rowid) FROM hosts") ?? 0;
  }

  memoryOf(name: string): SavedHostState | undefined {
    const json = this.db.value<string>("SELECT memory FROM hosts WHERE name = ?", name);
    return json === undefined ? undefined : JSON.parse(json);
  }

  /** Whether an origin had a robots.txt when it was last asked. */
  hasRobotsTxt(origin: string): boolean {
    return this.memoryOf(hostOf(`${origin}/`))?.robots.find((saved) => saved.origin === origin)?.exists ?? false;
  }

  record(name: string, requests: number, times: HostTimes, memory?: SavedHostState): void {
    this.db.run(
      `INSERT INTO hosts (name, requests, ready_at, pause_cause, asked_at, memory) VALUES (?, ?, ?, ?, ?, ?)
       ON CONFLICT DO UPDATE SET requests = requests + excluded.requests, ready_at = excluded.ready_at,
       pause_cause = excluded.pause_cause, asked_at = excluded.asked_at, memory = coalesce(excluded.memory, memory)`,
      ...[name, requests, times.pausedUntil, times.pauseCause, times.askedAt, memory ? JSON.stringify(memory) : null],
    );
  }

  /** Has a host's robots.txt read again before its next request. */
  expireRobots(name: string): void {
    this.#expired.add(name);
    const memory = this.memoryOf(name);
    if (!memory?.robots.some(({ fetchedAt }) => fetchedAt)) return;
    const robots = memory.robots.map((saved) => ({ ...saved, fetchedAt: 0 }));
    this.db.run("UPDATE hosts SET memory = ? WHERE name = ?", JSON.stringify({ ...memory, robots }), name);
  }

  /** Whether `expireRobots` was called since the last call. The host's agent may have the rules in memory too. */
  takeExpiry(name: string): boolean {
    return this.#expired.delete(name);
  }

  /** Drops the cookies that the hosts have set. */
  forgetCookies(): void {
    this.db.run("UPDATE hosts SET memory = json_remove(memory, '$.cookies') WHERE memory IS NOT NULL");
  }

  /** The hosts that a crawl with this delay must not ask until some time after `time`. */
  waitingAt(time: number, delayMs: number): ({ name: string } & HostTimes)[] {
    return this.db.rows(
      `SELECT name, ready_at AS pausedUntil, pause_cause AS pauseCause, asked_at AS askedAt FROM hosts
       WHERE ready_at > ? OR asked_at > ?`,
      ...[time, time - delayMs],
    );
  }

  busiest(limit: number): HostCount[] {
    const rows = this.db.rows<HostCount>("SELECT name, requests FROM hosts ORDER BY requests DESC LIMIT ?", limit);
    return rows.map((row) => ({ ...row }));
  }
}
