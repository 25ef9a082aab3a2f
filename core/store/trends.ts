// How a crawl went, in few enough points to draw.
import type { Database } from "./database.ts";
import type { Store } from "./store.ts";

export interface Trends {
  /** How many of the first `pages` pages are relevant, by the newest verdicts. */
  harvest: { pages: number; relevant: number }[];
  /** The last minutes in which pages arrived. `at` is in milliseconds since 1970. */
  speed: { at: number; pagesPerSecond: number }[];
}

const POINTS = 120;
const SPEED_SPAN_MS = 10 * 60_000;
/** Agents ship a few times a second, so a shorter step would show their rhythm and not the crawl's speed. */
const LEAST_STEP_MS = 1000;

export function readTrends({ db }: Store): Trends {
  return { harvest: harvestOf(db), speed: speedOf(db) };
}

function harvestOf(db: Database): Trends["harvest"] {
  const step = Math.ceil((db.value<number>("SELECT max(id) FROM pages") ?? 1) / POINTS);
  return db.rows(
    `SELECT sum(count(*)) OVER earlier AS pages, sum(sum(topics != '[]')) OVER earlier AS relevant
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
  const step = Math.max(LEAST_STEP_MS, Math.ceil(span / POINTS));
  // The last step is left out, since it is not over.
  const counts = new Array<number>(Math.floor(span / step)).fill(0);
  for (const at of times) {
    const index = Math.floor((at - first) / step);
    if (index < counts.length) counts[index]++;
  }
  return counts.map((count, index) => ({ at: first + (index + 1) * step, pagesPerSecond: 1000 * count / step }));
}
