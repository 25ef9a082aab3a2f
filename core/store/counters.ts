import type { Database } from "./database.ts";

/** Running counts, kept with the rows that they count so that `status` never scans a table. */
export class Counters {
  readonly #counts: Map<string, number>;
  readonly #changed = new Set<string>();

  constructor(private readonly db: Database) {
    const rows = db.rows<{ name: string; count: number }>("SELECT name, count FROM tally");
    this.#counts = new Map(rows.map(({ name, count }) => [name, count]));
  }

  get(name: string): number {
    return this.#counts.get(name) ?? 0;
  }

  /** The counts named `prefix:something` that are not zero, by their `something`. */
  under(prefix: string): Record<string, number> {
    const found = [...this.#counts].filter(([name, count]) => count && name.startsWith(`${prefix}:`));
    return Object.fromEntries(found.map(([name, count]) => [name.slice(prefix.length + 1), count]));
  }

  sum(prefix: string): number {
    return Object.values(this.under(prefix)).reduce((sum, count) => sum + count, this.get(prefix));
  }

  add(name: string, amount: number = 1): void {
    this.#counts.set(name, this.get(name) + amount);
    this.#changed.add(name);
  }

  flush(): void {
    for (const name of this.#changed) this.db.run("REPLACE INTO tally VALUES (?, ?)", name, this.get(name));
    this.#changed.clear();
  }
}
