import type { SavedHostState } from "../politeness/host_state.ts";
import { hostOf } from "../url/normalize.ts";
import type { Database } from "./database.ts";

/** How many requests a host has had. */
export interface HostCount {
  name: string;
  requests: number;
}

/** What the crawl remembers of each host that it has asked. */
export class HostTable {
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

  /** `readyAt` is the wall-clock time before which the host must not be asked again. */
  record(name: string, requests: number, readyAt: number, memory?: SavedHostState): void {
    this.db.run(
      `INSERT INTO hosts VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET
       requests = requests + excluded.requests, ready_at = excluded.ready_at, memory = coalesce(excluded.memory, memory)`,
      ...[name, requests, readyAt, memory ? JSON.stringify(memory) : null],
    );
  }

  /** Drops the cookies that the hosts have set. */
  forgetCookies(): void {
    this.db.run("UPDATE hosts SET memory = json_remove(memory, '$.cookies') WHERE memory IS NOT NULL");
  }

  /** The hosts that must not be asked until some time after `time`. */
  pausedAt(time: number): { name: string; readyAt: number }[] {
    return this.db.rows("SELECT name, ready_at AS readyAt FROM hosts WHERE ready_at > ?", time);
  }

  busiest(limit: number): HostCount[] {
    const rows = this.db.rows<HostCount>("SELECT name, requests FROM hosts ORDER BY requests DESC LIMIT ?", limit);
    return rows.map((row) => ({ ...row }));
  }
}
