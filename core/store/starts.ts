import type { Database } from "./database.ts";

/**
 * Why an origin is a starting point.
 * `found` marks an origin that a seed redirected to or a search gave: in scope, but not named by the user. `fallback`
 * marks plain http where the user named no scheme, so credentials must not be sent to it.
 */
export type StartRole = "seed" | "example" | "found" | "fallback";

/** What a crawl starts from: the origins of its seeds and examples, and the examples' labels. */
export class StartTable {
  constructor(private readonly db: Database) {}

  all(): Iterable<{ origin: string; role: StartRole }> {
    return this.db.stream("SELECT origin, role FROM starts");
  }

  add(origin: string, role: StartRole): void {
    this.db.run("INSERT OR IGNORE INTO starts VALUES (?, ?)", origin, role);
  }

  /** The indexes of the topics that the user gave an example. */
  labelOf(url: string): number[] | undefined {
    const json = this.db.value<string>("SELECT topics FROM labels WHERE url = ?", url);
    return json === undefined ? undefined : JSON.parse(json);
  }

  setLabel(url: string, topics: number[]): void {
    this.db.run("REPLACE INTO labels VALUES (?, ?)", url, JSON.stringify(topics));
  }
}
