import type { PageSummary } from "../page_summary.ts";
import type { Database } from "./database.ts";

type Verdict = Pick<PageSummary, "scores" | "topics">;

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

  /** Forgets that seeds were on an origin. */
  removeSeeds(origin: string): void {
    this.db.run("DELETE FROM starts WHERE origin = ? AND role != 'example'", origin);
  }

  /** The indexes of the topics that the user gave an example. */
  labelOf(url: string): number[] | undefined {
    const json = this.db.value<string>("SELECT topics FROM labels WHERE url = ?", url);
    return json === undefined ? undefined : JSON.parse(json);
  }

  setLabel(url: string, topics: number[]): void {
    const query = "INSERT INTO labels (url, topics) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET topics = ?2";
    this.db.run(query, url, JSON.stringify(topics));
  }

  /** Keeps the verdict that a URL's label has overruled. */
  setOverruled(url: string, { scores, topics }: Verdict): void {
    this.db.run("UPDATE labels SET overruled = ? WHERE url = ?", JSON.stringify({ scores, topics }), url);
  }

  /** Removes a label, and returns the verdict that it had overruled, if that is known. */
  clearLabel(url: string): Verdict | undefined {
    this.db.run("INSERT OR IGNORE INTO cleared_labels VALUES (?)", url);
    const json = this.db.value<string>("DELETE FROM labels WHERE url = ? RETURNING overruled", url);
    return json === undefined ? undefined : JSON.parse(json);
  }

  /** The URLs whose labels are cleared, but are still in the saved learner. */
  clearedLabels(): string[] {
    return this.db.rows<{ url: string }>("SELECT url FROM cleared_labels").map(({ url }) => url);
  }

  /** Call it once a learner without this URL's label is saved. */
  finishClearing(url: string): void {
    this.db.run("DELETE FROM cleared_labels WHERE url = ?", url);
  }
}
