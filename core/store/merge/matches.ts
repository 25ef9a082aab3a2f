// Which of an input's URLs and pages the merged crawl has already, and whose row wins.
import { QUEUES } from "../../frontier/crawl_url.ts";
import type { Source } from "./source.ts";

/** Fills `url_ids`, `page_ids` and `newer_origins`. It must run before any row of the input is copied. */
export function matchRows(source: Source): void {
  source.note(
    "page_ids",
    "old INTEGER PRIMARY KEY, id, wins, is_shared, differs",
    `SELECT source.id, coalesce(known.id, ${source.newId("pages")}),
       CASE WHEN known.id IS NULL THEN true
         WHEN known.body_hash = source.body_hash AND known.gone = source.gone
           AND ${hasContent("input", "source")} != ${hasContent("main", "known")} THEN ${hasContent("input", "source")}
         ELSE ${seenAt("input", "source")} > ${seenAt("main", "known")} END,
       known.id IS NOT NULL,
       known.body_hash != source.body_hash OR ${hasContent("input", "source")} != ${hasContent("main", "known")}
     FROM input.pages AS source CROSS JOIN input.urls AS theirs ON theirs.id = source.url_id
     LEFT JOIN main.urls AS ours ON ours.url = theirs.url AND ours.kind = theirs.kind
     LEFT JOIN main.pages AS known ON known.url_id = ours.id`,
  );
  source.note(
    "url_ids",
    "old INTEGER PRIMARY KEY, id, wins, is_shared",
    `SELECT source.id, coalesce(known.id, ${source.newId("urls")}),
       coalesce(
         (SELECT wins FROM input.pages JOIN page_ids ON old = pages.id WHERE url_id = source.id),
         known.id IS NULL OR NOT EXISTS (SELECT 1 FROM main.pages WHERE url_id = known.id)
           AND (${progressOf("source")}, ${source.fit.hasSameRanking ? "source.priority" : "known.priority"})
             > (${progressOf("known")}, known.priority)
       ),
       known.id IS NOT NULL
     FROM input.urls AS source LEFT JOIN main.urls AS known ON known.url = source.url AND known.kind = source.kind`,
  );
  source.note(
    "newer_origins",
    "origin TEXT PRIMARY KEY",
    `SELECT origin FROM input.pages JOIN input.urls AS source ON source.id = url_id GROUP BY origin
     HAVING max(visited_at) > coalesce((
       SELECT max(visited_at) FROM main.urls CROSS JOIN main.pages ON url_id = urls.id
       WHERE url >= source.origin || '/' AND url < source.origin || '0'
     ), 0)`,
  );
}

function hasContent(schema: string, page: string): string {
  return `EXISTS (SELECT 1 FROM ${schema}.contents WHERE id = ${page}.id)`;
}

/** When a page was last known to be as it is stored. A visit that failed says nothing of that. */
function seenAt(schema: string, page: string): string {
  const wasMissed = `EXISTS (SELECT 1 FROM ${schema}.misses WHERE url_id = ${page}.url_id)`;
  return `iif(${wasMissed} AND NOT ${page}.gone, ${page}.fetched_at, ${page}.visited_at)`;
}

/** How far a URL without a page has come. A page of results is fetched again for a query that awaits it. */
function progressOf(url: string): string {
  return `CASE WHEN ${url}.kind = 'query' AND ${url}.state IN ('queued', 'leased') THEN 7
    WHEN ${url}.state IN ('done', 'redirected') THEN 6
    WHEN ${url}.state = 'failed' THEN 5
    WHEN ${url}.state = 'skipped' THEN 0
    WHEN ${url}.state = 'leased' OR ${url}.lane = ${QUEUES.paid} THEN 4
    WHEN ${url}.lane = ${QUEUES.seeds} THEN 3
    WHEN ${url}.lane = ${QUEUES.shelved} THEN 1
    ELSE 2 END`;
}
