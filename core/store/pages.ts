import type { SQLInputValue } from "node:sqlite";
import { wallClock } from "../util/clock.ts";
import type { CrawlUrl } from "../frontier/crawl_url.ts";
import type { Details, PageSummary } from "../page_summary.ts";
import type { UseSet } from "../rights/uses.ts";
import { regionOf } from "../url/site.ts";
import { ContentTable, sqlText } from "./contents.ts";
import type { Database } from "./database.ts";
import type { Counters, PageCounter } from "./counters.ts";
import { countReserved } from "./rights.ts";

type Verdict = Pick<PageSummary, "scores" | "topics">;

/** A page that an agent has fetched, ready to be stored. */
export interface FetchedPage {
  entry: CrawlUrl;
  summary: PageSummary;
  /** The unpacked `summary.content.details`. */
  details?: Details;
  /** One byte for each link: 1 if the crawl may follow it. */
  followed: Uint8Array;
}

/** The status of a stored page. */
export interface StoredPage extends Verdict, Pick<PageSummary, "bodyHash" | "etag" | "lastModified" | "noindex"> {
  id: number;
  title: string;
  sketch: Uint8Array;
  hasContent: boolean;
  kept: boolean;
  gone: boolean;
  shell: boolean;
  rendered: boolean;
  /** `RightsTable` sets it. */
  reserved: UseSet;
}

/** Writes fetched pages and the verdicts on them. With `keepAll`, a page with content is kept whatever its topics. */
export class PageTable {
  readonly #contents: ContentTable;

  constructor(private readonly db: Database, private readonly counters: Counters) {
    this.#contents = new ContentTable(db, counters);
  }

  /** Finds no example, since examples are only for training. */
  find(urlId: number): StoredPage | undefined {
    const row = this.db.row<Record<keyof StoredPage, string & number & Uint8Array>>(
      `SELECT id, title, scores, topics, kept, noindex, gone, sketch, body_hash AS bodyHash, etag, last_modified AS lastModified,
         shell, rendered, reserved, EXISTS (SELECT 1 FROM contents WHERE id = pages.id) AS hasContent
       FROM pages WHERE url_id = ? AND label IS NULL`,
      urlId,
    );
    return row && {
      ...row,
      ...{ scores: JSON.parse(row.scores), topics: JSON.parse(row.topics) },
      ...{ kept: row.kept > 0, noindex: row.noindex > 0, gone: row.gone > 0, hasContent: row.hasContent > 0 },
      ...{ shell: row.shell > 0, rendered: row.rendered > 0 },
      ...{ etag: row.etag ?? undefined, lastModified: row.lastModified ?? undefined },
    };
  }

  add(page: FetchedPage, keepAll: boolean): void {
    const { summary, details } = page;
    const stored = { ...summary, hasContent: details !== undefined, gone: false };
    const kept = isKept(stored, keepAll);
    const id = this.#insert(page, kept, null);
    if (details) this.#contents.add(id, summary, details);
    if (kept) this.#contents.markIfDuplicate(id);
    this.#count({ ...stored, kept, reserved: 0 }, 1);
  }

  addExample(page: FetchedPage, label: number[]): void {
    this.#insert(page, false, JSON.stringify(label));
  }

  /** Drops an example's page, so that it can be learned again under another label. */
  removeExample({ id }: CrawlUrl): void {
    this.db.run("DELETE FROM stubs WHERE id = (SELECT id FROM pages WHERE url_id = ?)", id);
    this.db.run("DELETE FROM pages WHERE url_id = ?", id);
  }

  /** Puts a newer version in a page's place. */
  replace(before: StoredPage, { summary, details, followed }: FetchedPage, keepAll: boolean): void {
    const { id } = before;
    if (before.hasContent) this.#contents.remove(id, before.sketch);
    this.db.run(
      `UPDATE pages SET (${VERSION_COLUMNS}) = (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) WHERE id = ?`,
      ...versionOf(summary),
      id,
    );
    this.db.run("REPLACE INTO stubs VALUES (?, ?, ?, ?)", id, summary.digest, followed, summary.links);
    if (details) this.#contents.add(id, summary, details);
    this.update(before, { ...summary, hasContent: details !== undefined, gone: false }, keepAll);
  }

  /** Gives a page another text for the same body. Returns false if it has that text already. */
  setText({ id, kept, sketch: oldSketch }: StoredPage, text: string, sketch: Uint8Array): boolean {
    if (this.#contents.hasText(id, text)) return false;
    this.#contents.unmark(id, oldSketch);
    this.#contents.setText(id, text);
    this.db.run("UPDATE pages SET sketch = ? WHERE id = ?", sketch, id);
    if (kept) this.#contents.markIfDuplicate(id);
    this.#contents.remarkDuplicatesOf(id);
    return true;
  }

  setDigest(id: number, digest: Uint8Array): void {
    this.db.run("UPDATE stubs SET digest = ? WHERE id = ?", digest, id);
  }

  /** Applies a newer model's verdict, unless the user has given one. */
  revise(urlId: number, { scores, topics }: Verdict, keepAll: boolean): void {
    const before = this.find(urlId);
    const isLabelled = this.db.value("SELECT 1 FROM labels WHERE url = (SELECT url FROM urls WHERE id = ?)", urlId);
    if (before && !isLabelled) this.update(before, { scores, topics }, keepAll);
  }

  /** Changes a page's status, and adds it to the collection or removes it to match. */
  update(before: StoredPage, changes: Partial<Omit<StoredPage, "id" | "kept">>, keepAll: boolean): void {
    const after = { ...before, ...changes };
    after.kept = isKept(after, keepAll);
    this.db.run(
      "UPDATE pages SET (scores, topics, noindex, gone, kept) = (?, ?, ?, ?, ?) WHERE id = ?",
      ...[...verdictOf(after), Number(after.noindex), Number(after.gone), Number(after.kept), before.id],
    );
    if (after.kept && (!before.kept || changes.hasContent)) this.#contents.markIfDuplicate(before.id);
    if (after.kept && !before.kept && !changes.hasContent) this.#contents.log(before.id);
    if (before.kept && !after.kept) this.#contents.unmark(before.id, before.sketch);
    if (before.kept && (!after.kept || changes.hasContent)) this.#contents.remarkDuplicatesOf(before.id);
    this.#count(before, -1);
    this.#count(after, 1);
  }

  keptAfter(id: number, limit: number): { id: number; url: string }[] {
    const query =
      "SELECT pages.id, url FROM pages JOIN urls ON urls.id = url_id WHERE kept AND pages.id > ? ORDER BY 1 LIMIT ?";
    return this.db.rows(query, id, limit);
  }

  /** The URLs of fetched pages that are relevant now, but whose content was not stored. */
  promoted(limit: number): string[] {
    return this.db.rows<{ url: string }>(
      `SELECT url FROM pages JOIN urls ON urls.id = url_id
       WHERE NOT (kept OR noindex OR gone) AND topics != '[]' AND label IS NULL AND state = 'done' LIMIT ?`,
      limit,
    ).map((row) => row.url);
  }

  /** The URLs of the shells that are not queued again. */
  shells(): string[] {
    const query =
      "SELECT url FROM pages JOIN urls ON urls.id = url_id WHERE shell AND label IS NULL AND state = 'done'";
    return this.db.rows<{ url: string }>(query).map((row) => row.url);
  }

  #insert({ entry, summary, followed }: FetchedPage, kept: boolean, label: string | null): number {
    const { id } = this.db.run(
      `INSERT INTO pages (${VERSION_COLUMNS}, url_id, visited_at, region, scores, topics, label, noindex, kept)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
      ...[...versionOf(summary), entry.id, wallClock(), regionOf(entry.url), ...verdictOf(summary), label],
      ...[Number(summary.noindex), Number(kept)],
    );
    this.db.run("INSERT INTO stubs VALUES (?, ?, ?, ?)", id, summary.digest, followed, summary.links);
    return id;
  }

  #count(
    { topics, kept, noindex, gone, shell, rendered, reserved }: Omit<StoredPage, "id" | "sketch">,
    sign: number,
  ): void {
    const isRelevant = topics.length > 0 && !gone;
    const counts: Record<PageCounter, boolean> = {
      pages: true,
      kept,
      noindex,
      gone,
      shells: shell && !gone,
      rendered: rendered && !gone,
      relevant: isRelevant,
      promoted: isRelevant && !(kept || noindex),
    };
    for (const [name, applies] of Object.entries(counts)) if (applies) this.counters.add(name as PageCounter, sign);
    if (isRelevant) { for (const topic of topics) this.counters.add(`topic:${topic}`, sign); }
    if (kept) countReserved(this.counters, reserved, sign);
  }
}

const VERSION_COLUMNS = "fetched_at, status, title, canonical, sketch, body_hash, etag, last_modified, shell, rendered";

function versionOf(
  { status, title, canonical, fingerprint, bodyHash, etag, lastModified, shell, rendered }: PageSummary,
): SQLInputValue[] {
  const validators = [etag ?? null, lastModified ?? null];
  const scripts = [Number(shell), Number(rendered)];
  return [
    wallClock(),
    status,
    sqlText(title),
    canonical ?? null,
    fingerprint.sketch,
    bodyHash,
    ...validators,
    ...scripts,
  ];
}

function verdictOf({ scores, topics }: Verdict): [string, string] {
  return [JSON.stringify(scores.map((score) => Math.round(score * 1e4) / 1e4)), JSON.stringify(topics)];
}

function isKept(
  { hasContent, gone, topics }: Pick<StoredPage, "hasContent" | "gone" | "topics">,
  keepAll: boolean,
): boolean {
  return hasContent && !gone && (keepAll || topics.length > 0);
}
