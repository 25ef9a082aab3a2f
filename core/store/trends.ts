// Time series for the dashboard's charts.
import type { Database } from "./database.ts";
import type { Store } from "./store.ts";

/** A crawl's harvest rate and speed over time. */
export interface Trends {
  /** How many of the first `pages` pages are relevant, by the newest scores. */
  harvest: { pages: number; relevant: number }[];
  /** The last minutes in which pages arrived. `at` is in milliseconds since 1970. */
  speed: { at: number; pagesPerSecond: number }[];
}

const POINTS = 120;
const SPEED_SPAN_MS = 10 * 60_000;
/** Results arrive in batches a few times a second, so a shorter step would show the batches and not the speed. */
const MIN_STEP_MS = 1000;

/** Reads both series, with at most 120 points each. */
export function readTrends({ db }: Store): Trends {
  return { harvest: harvestOf(db), speed: speedOf(db) };
}

function harvestOf(db: Database): Trends["harvest"] {
  const step = Math.ceil((db.value<number>("SELECT max(id) FROM pages") ?? 1) / POINTS);
  return db.rows(
    `SELECT sum(count(*)) OVER earlier AS pages, sum(sum(topics != '[]' AND NOT gone)) OVER earlier AS relevant
     FROM pages WHERE label IS NULL GROUP BY (id - 1) / CAST(? AS INTEGER) WINDOW earlier AS (ORDER BY min(id))`,
    step,
  );
}

function speedOf(db: Database): Trends["speed"] {
  const times: number[] = [];
  const query = "SELECT fetched_at AS at FROM pages WHERE label IS NULL ORDER BY id DESC";
  for (const { at } of db.stream<{ at: number }>(query)) {
    if (Math.abs(at - times[0]) > SPEED_SPAN_MS) break;
    times.push(at);
  }
  if (!times.length) return [];
  times.sort((a, b) => a - b);
  const first = times[0];
  const span = times.at(-1)! - first;
  const step = Math.max(MIN_STEP_MS, Math.ceil(span / POINTS));
  // The last step is left out, since it is not over.
  const counts = new Array<number>(Math.floor(span / step)).fill(0);
  for (const at of times) {
    const index = Math.floor((at - first) / step);
    if (index < counts.length) counts[index]++;
  }
  return counts.map((count, index) => ({ at: first + (index + 1) * step, pagesPerSecond: 1000 * count / step }));
}
