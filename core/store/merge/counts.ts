// The counters of a merged crawl. Those that count rows are counted afresh, and the others are added up.
import { QUEUES } from "../../frontier/crawl_url.ts";
import type { UseSet } from "../../rights/uses.ts";
import { regionOf } from "../../url/site.ts";
import { Counters } from "../counters.ts";
import type { Database } from "../database.ts";
import { countReserved } from "../rights.ts";
import type { Source } from "./source.ts";

const IS_TOTAL = `(name GLOB 'spent:*' OR name GLOB 'region:*' OR name GLOB 'bytes:*'
  OR name IN ('migrations', 'revisits', 'undeliverable'))`;

const IS_RELEVANT = "topics != '[]' AND NOT gone";

/** The conditions of the counters of pages. */
const PAGES = {
  pages: "true",
  kept: "kept",
  noindex: "noindex",
  gone: "gone",
  shells: "shell AND NOT gone",
  rendered: "rendered AND NOT gone",
  relevant: IS_RELEVANT,
  promoted: `${IS_RELEVANT} AND NOT (kept OR noindex)`,
  duplicates: "duplicate_of IS NOT NULL",
};

/** Each gives names and counts. */
const RECOUNTS = [
  `SELECT concat_ws(':', kind, state, iif(state = 'queued', lane, reason)), count(*) FROM urls GROUP BY 1`,
  ...Object.entries(PAGES).map(([name, where]) =>
    `SELECT '${name}', count(*) FROM pages WHERE label IS NULL AND ${where}`
  ),
  "SELECT 'topic:' || value, count(*) FROM pages, json_each(topics) WHERE label IS NULL AND NOT gone GROUP BY 1",
  "SELECT iif(significant, 'changes:significant', 'changes:minor'), count(*) FROM changes GROUP BY 1",
  "SELECT 'sites', count(DISTINCT site) FROM site_pages",
  "SELECT 'queries', count(*) FROM queries",
  "SELECT 'form-records', count(*) FROM form_records",
  "SELECT 'undelivered', (SELECT count(*) FROM deliveries) + (SELECT count(*) FROM site_deliveries)",
];

/** Adds an input's totals. A URL that two inputs have requested is charged once. It must run before `urls` is merged. */
export function addTotals(source: Source): void {
  const { db, fit: { topics } } = source;
  const queue = topics.number("CAST(substr(name, 7) AS INTEGER)");
  source.copy("tally", {
    set: { name: `iif(name GLOB 'spent:*', 'spent:' || ${queue}, name)` },
    rows: `WHERE ${IS_TOTAL}`,
    onConflict: "DO UPDATE SET count = count + excluded.count",
  });
  const counters = new Counters(db);
  const chargedTwice = db.stream<{ url: string }>(
    `SELECT theirs.url FROM url_ids CROSS JOIN input.urls AS theirs ON theirs.id = old
     CROSS JOIN main.urls AS ours ON ours.id = url_ids.id
     WHERE is_shared AND ${isCharged("input", "theirs")} AND ${isCharged("main", "ours")}`,
  );
  let excess = 0;
  for (const { url } of chargedTwice) {
    const region = `region:${regionOf(url)}` as const;
    // Release 0.1 did not count regions.
    if (counters.get(region)) counters.add(region, -1);
    excess++;
  }
  // A URL does not remember which queue paid for it.
  const queues = `SELECT ${queue} AS queue, count FROM input.tally WHERE name GLOB 'spent:*'`;
  for (const { queue, count } of db.rows<{ queue: number; count: number }>(queues)) {
    const refund = Math.min(excess, count);
    counters.add(`spent:${queue}`, -refund);
    excess -= refund;
  }
  counters.flush();
}

/** The target of a redirect is free. */
function isCharged(schema: string, url: string): string {
  return `${url}.kind IN ('page', 'query') AND ${url}.lane IN (${QUEUES.paid}, ${QUEUES.revisits})
    AND ${url}.url NOT IN (SELECT detail FROM ${schema}.urls WHERE state = 'redirected' AND detail IS NOT NULL)`;
}

/** Counts the rows of the merged crawl. */
export function recount(db: Database): void {
  db.run(`DELETE FROM tally WHERE NOT ${IS_TOTAL}`);
  for (const select of RECOUNTS) db.run(`INSERT INTO tally ${select}`);
  const counters = new Counters(db);
  const query = "SELECT reserved, count(*) AS pages FROM pages WHERE kept GROUP BY reserved";
  for (const { reserved, pages } of db.rows<{ reserved: UseSet; pages: number }>(query)) {
    countReserved(counters, reserved, pages);
  }
  counters.flush();
}
