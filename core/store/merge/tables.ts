// What a merge does with each table of a crawl file.
import { QUEUES } from "../../frontier/crawl_url.ts";
import { addTotals } from "./counts.ts";
import { mapped, type Source } from "./source.ts";

const URL_ID = mapped("url_ids", "url_id");
const PAGE_ID = mapped("page_ids", "page_id");
const FORM_ID = mapped("form_ids", "form_id");
const OF_WINNING_URLS = "JOIN url_ids ON old = source.url_id WHERE wins";
const REPLACED_URLS = "(SELECT id FROM url_ids WHERE wins AND is_shared)";
const REPLACED_PAGES = "(SELECT id FROM page_ids WHERE wins AND is_shared)";
const IS_NEWER_ORIGIN = "excluded.origin IN newer_origins";

/** Adds an input's rows to a table. The steps run in this order, after `matchRows`. */
export const MERGED: Record<string, (source: Source, table: string) => void> = {
  settings(source, table) {
    if (source.fit.isFirst) source.copy(table, { rows: "WHERE name IN ('model', 'learner', 'topicShares')" });
  },
  tally: addTotals,
  starts: union,
  labels(source, table) {
    const { topics } = source.fit;
    source.copy(table, { set: { topics: topics.list("source.topics"), overruled: topics.verdict("overruled") } });
  },
  cleared_labels(source, table) {
    // The list only serves the saved learner, which is the first input's.
    if (source.fit.isFirst) source.copy(table);
  },
  hosts: (source, table) =>
    source.copy(table, {
      onConflict: `DO UPDATE SET requests = requests + excluded.requests,
        pause_cause = iif(excluded.ready_at > ready_at, excluded.pause_cause, pause_cause),
        ready_at = max(ready_at, excluded.ready_at), asked_at = max(asked_at, excluded.asked_at),
        memory = coalesce(iif(excluded.asked_at > asked_at, excluded.memory, memory), memory, excluded.memory)`,
    }),
  urls: mergeUrls,
  patterns: (source, table) =>
    source.copy(table, { onConflict: "DO UPDATE SET echoes = max(echoes, excluded.echoes)" }),
  gists: union,

  versions: mergeVersions,
  pages(source, table) {
    const { topics } = source.fit;
    source.copy(table, {
      set: {
        id: "page_ids.id",
        url_id: URL_ID,
        scores: topics.scores("source.scores"),
        topics: topics.list("source.topics"),
        label: topics.list("source.label"),
        duplicate_of: "NULL",
      },
      rows: "JOIN page_ids ON old = source.id WHERE wins",
      onConflict: source.replacing(table),
    });
  },
  stubs: partOfPage,
  contents: partOfPage,
  responses: partOfPage,
  page_noise: partOfPage,
  stale_texts(source, table) {
    partOfPage(source, table);
    if (source.fit.hasSameSelectors) return;
    source.db.run(
      "INSERT OR IGNORE INTO stale_texts SELECT id FROM page_ids JOIN main.contents USING (id) WHERE wins",
    );
  },
  changes(source, table) {
    const id = source.newId(table);
    // Two copies of one folder share their early history.
    const isKnown = `(${PAGE_ID}, at, kinds) IN (SELECT page_id, at, kinds FROM main.changes)`;
    source.note(
      "change_ids",
      "old INTEGER PRIMARY KEY, id",
      `SELECT id, ${id} FROM input.changes AS source WHERE NOT ${isKnown}`,
    );
    source.copy(table, { set: { id, page_id: PAGE_ID }, rows: "JOIN change_ids ON old = source.id WHERE true" });
  },
  pairs: (source, table) =>
    source.copy(table, {
      set: { id: source.newId(table), page_id: PAGE_ID },
      rows: `WHERE (${PAGE_ID}, at) NOT IN (SELECT page_id, at FROM main.pairs)`,
    }),
  deliveries(source, table) {
    if (!source.fit.hasSameWebhook) return;
    source.copy(table, { set: { change_id: "change_ids.id" }, rows: "JOIN change_ids ON old = change_id WHERE true" });
  },
  site_deliveries(source, table) {
    if (source.fit.hasSameWebhook) source.copy(table, { set: { serial: "NULL" }, rows: "WHERE true ORDER BY serial" });
  },
  section_noise: union,

  short_pages(source, table) {
    source.db.run(`DELETE FROM main.short_pages WHERE url IN (SELECT url FROM main.urls WHERE id IN ${REPLACED_URLS})`);
    source.copy(table, {
      rows: `JOIN input.urls ON urls.url = source.url AND kind = 'page' JOIN url_ids ON old = urls.id WHERE wins`,
    });
  },
  known_notices: union,
  misses(source, table) {
    source.db.run(`DELETE FROM main.misses WHERE url_id IN ${REPLACED_URLS}`);
    source.copy(table, { set: { url_id: "url_ids.id" }, rows: OF_WINNING_URLS });
  },
  answers: stateOfOrigin,
  failing_sites: stateOfOrigin,
  same_pages: stateOfOrigin,
  // A crawl of release 0.1 has not read the usage rules, so having none does not undo another crawl's.
  site_rights: (source, table) =>
    source.copy(table, {
      onConflict: `DO UPDATE SET
        usage = iif(usage = '[]' OR (excluded.usage != '[]' AND ${IS_NEWER_ORIGIN}), excluded.usage, usage),
        tdmrep = iif(excluded.tdmrep_at > coalesce(tdmrep_at, -1), excluded.tdmrep, tdmrep),
        tdmrep_at = iif(excluded.tdmrep_at > coalesce(tdmrep_at, -1), excluded.tdmrep_at, tdmrep_at)`,
    }),

  site_pages: (source, table) => source.copy(table, { set: { url_id: URL_ID } }),
  forms: mergeForms,
  form_pages(source, table) {
    source.db.run(`DELETE FROM main.form_pages WHERE url_id IN ${REPLACED_URLS}`);
    source.copy(table, { set: { form_id: FORM_ID, url_id: "url_ids.id" }, rows: OF_WINNING_URLS });
  },
  queries: mergeQueries,
  form_records: (source, table) =>
    source.copy(table, {
      set: { id: source.newId(table), form_id: FORM_ID, query_id: mapped("query_ids", "query_id") },
      onConflict: "DO UPDATE SET seen = max(seen, excluded.seen)",
    }),
  kept_lists: union,
};

/** The tables of which a merge copies nothing, and why. */
export const LEFT_OUT: Record<string, string> = {
  identity: "the merged crawl is another crawl",
  likeness: "duplicates are marked afresh, across the inputs",
  text_log: "it is written afresh, for a new search index",
  held: "it lasts for one run, and its URLs are fetched again",
  replaced_texts: "it is empty between transactions",
  shard_outbox: "only a shard can apply its batches, so the merge warns of any that are under way",
  shard_pages: "they are copies of other shards' pages",
  unread_signals: "an input's signals are read before it is merged",
};

function union(source: Source, table: string): void {
  source.copy(table);
}

/** For a table with a row for some pages, under the page's id. */
function partOfPage(source: Source, table: string): void {
  source.db.run(`DELETE FROM main.${table} WHERE id IN ${REPLACED_PAGES}`);
  // A trigger has noted any deleted text, and would change the new one's time.
  source.db.run("DELETE FROM main.replaced_texts");
  source.copy(table, { set: { id: "page_ids.id" }, rows: "JOIN page_ids ON old = source.id WHERE wins" });
}

/** For a table with a row for some origins. The crawl that visited one last knows best, also if it has no row. */
function stateOfOrigin(source: Source, table: string): void {
  source.db.run(`DELETE FROM main.${table} WHERE origin IN newer_origins`);
  source.copy(table, { rows: "WHERE origin IN newer_origins" });
}

function mergeUrls(source: Source, table: string): void {
  const { topics, hasSameRanking } = source.fit;
  const isRanked = `(lane >= 0 OR lane = ${QUEUES.shelved})`;
  source.db.run(
    `UPDATE main.urls SET depth = source.depth FROM url_ids JOIN input.urls AS source ON source.id = old
     WHERE is_shared AND url_ids.id = urls.id AND source.depth < urls.depth`,
  );
  source.copy(table, {
    set: {
      id: "url_ids.id",
      depth: "iif(is_shared, (SELECT depth FROM main.urls WHERE id = url_ids.id), depth)",
      lane: hasSameRanking ? topics.number("lane") : `iif(${isRanked}, ${topics.number("max(lane, 0)")}, lane)`,
      priority: hasSameRanking ? "priority" : `iif(${isRanked}, -depth, priority)`,
      // Only its own strategy can read it, and it is laid out by topic.
      evidence: hasSameRanking && topics.isSame ? "evidence" : "NULL",
    },
    rows: "JOIN url_ids ON old = source.id WHERE wins",
    onConflict: source.replacing(table),
  });
}

/** Of two different responses for one URL, the one that loses becomes an earlier version. */
function mergeVersions(source: Source, table: string): void {
  const isNew = (page: string, at: string): string =>
    `NOT EXISTS (SELECT 1 FROM main.versions AS known WHERE known.page_id = ${page} AND known.fetched_at = ${at})`;
  source.copy(table, {
    set: { id: source.newId(table), page_id: PAGE_ID },
    rows: `WHERE ${isNew(PAGE_ID, "source.fetched_at")}`,
  });
  for (const [schema, id, loses] of [["main", "page_ids.id", "wins"], ["input", "old", "NOT wins"]]) {
    source.db.run(
      `INSERT INTO main.versions (page_id, fetched_at, headers, body)
       SELECT page_ids.id, fetched_at, headers, body FROM page_ids CROSS JOIN ${schema}.pages ON pages.id = ${id}
       CROSS JOIN ${schema}.responses ON responses.id = pages.id
       WHERE differs AND ${loses} AND ${isNew("page_ids.id", "pages.fetched_at")}`,
    );
  }
}

function mergeForms(source: Source, table: string): void {
  source.copy(table, {
    set: { id: source.newId(table), url_id: URL_ID, sighting: source.fit.topics.verdict("sighting") },
    // A page's newer version has the form's newer choices and tokens.
    onConflict: `DO UPDATE SET sighting = excluded.sighting
      WHERE url_id = excluded.url_id AND target = excluded.target AND url_id IN ${REPLACED_URLS}`,
  });
  const idBy = (column: string): string =>
    `(SELECT id FROM main.forms WHERE site = source.site AND ${column} = source.${column})`;
  source.note(
    "form_ids",
    "old INTEGER PRIMARY KEY, id",
    `SELECT id, coalesce(${idBy("target")}, ${idBy("look")}) FROM input.forms AS source`,
  );
}

function mergeQueries(source: Source, table: string): void {
  source.note(
    "query_ids",
    "old INTEGER PRIMARY KEY, id",
    `SELECT id, coalesce(
       (SELECT id FROM main.queries WHERE form_id = ${FORM_ID} AND url = source.url AND at = source.at),
       ${source.newId(table)}
     ) FROM input.queries AS source`,
  );
  source.copy(table, {
    set: {
      id: mapped("query_ids", "id"),
      form_id: FORM_ID,
      // A form has one query under way at a time.
      awaited: `iif(${FORM_ID} IN (SELECT form_id FROM main.queries WHERE awaited IS NOT NULL), NULL, awaited)`,
    },
    onConflict: source.replacing(table, "excluded.requests > requests"),
  });
}
