import { now } from "../clock.ts";
import type { Entry } from "../frontier/entry.ts";
import type { Details, Stub } from "../stub.ts";
import { regionOf } from "../url/site.ts";
import type { Database } from "./database.ts";
import { markDuplicate } from "./duplicates.ts";
import type { Tally } from "./tally.ts";

type Verdict = Pick<Stub, "scores" | "topics">;

export interface NewPage {
  entry: Entry;
  stub: Stub;
  /** The unpacked `stub.content.details`. */
  details?: Details;
  /** One byte for each link: 1 if the crawl may follow it. */
  followed: Uint8Array;
  /** The topics that the user gave an example. */
  label?: number[];
}

/** A stored page, as a learner or a strategy takes it in. */
export interface StoredStub extends Verdict, Pick<Stub, "url" | "title" | "digest" | "links"> {
  /** That of the URL. */
  id: number;
  /** The page's place in the order of arrival. */
  serial: number;
  depth: number;
  evidence: Uint8Array | null;
  followed: Uint8Array;
  label?: number[];
}

type Row<Value, JsonColumns extends keyof Value> = Omit<Value, JsonColumns> & Record<JsonColumns, string>;

const STUB_QUERY = `SELECT url_id AS id, pages.id AS serial, url, depth, evidence, title, scores, topics, label,
  digest, followed, links FROM pages JOIN stubs USING (id) JOIN urls ON urls.id = url_id`;

/** Writes fetched pages and the verdicts on them. */
export class PageTable {
  constructor(private readonly db: Database, private readonly tally: Tally) {}

  get lastSerial(): number {
    return this.db.value<number>("SELECT max(id) FROM pages") ?? 0;
  }

  get lastExampleSerial(): number {
    return this.db.value<number>("SELECT max(id) FROM pages WHERE label IS NOT NULL") ?? 0;
  }

  /** With `keepAll`, a page with content is kept whatever its topics. */
  add({ entry, stub, details, followed, label }: NewPage, keepAll: boolean): void {
    const kept = details !== undefined && (keepAll || stub.topics.length > 0);
    const { id } = this.db.run(
      `INSERT INTO pages (url_id, fetched_at, status, title, region, scores, topics, label, noindex, kept, canonical,
         sketch, body_hash, etag, last_modified) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
      ...[entry.id, Math.round(now()), stub.status, sqlText(stub.title), regionOf(entry.url), scoresJson(stub)],
      ...[JSON.stringify(stub.topics), label ? JSON.stringify(label) : null, Number(stub.noindex), Number(kept)],
      ...[stub.canonical ?? null, stub.fingerprint.sketch, stub.bodyHash, stub.etag ?? null, stub.lastModified ?? null],
    );
    this.db.run("INSERT INTO stubs VALUES (?, ?, ?, ?)", id, stub.digest, followed, stub.links);
    if (details) this.#addContent(id, stub, details);
    if (!label) this.#count({ ...stub, kept }, 1);
    if (!label && stub.noindex) this.tally.add("noindex");
  }

  /** Completes a page that was judged relevant only after it had been fetched without its content. */
  complete(entry: Entry, stub: Stub, details: Details): void {
    const id = this.db.value<number>(
      "SELECT id FROM pages WHERE url_id = ? AND NOT EXISTS (SELECT 1 FROM contents WHERE id = pages.id)",
      entry.id,
    );
    if (id === undefined) return;
    this.#addContent(id, stub, details);
    this.revise(entry.id, undefined, false);
  }

  /** Applies a newer verdict, or the stored one again, and keeps the page or stops keeping it to match. */
  revise(urlId: number, verdict: Verdict | undefined, keepAll: boolean): void {
    const row = this.db.row<{ scores: string; topics: string; kept: number; noindex: number; hasContent: number }>(
      `SELECT scores, topics, kept, noindex, EXISTS (SELECT 1 FROM contents WHERE id = pages.id) AS hasContent
       FROM pages WHERE url_id = ? AND label IS NULL`,
      urlId,
    );
    if (!row) return;
    const before = { scores: JSON.parse(row.scores), topics: JSON.parse(row.topics) }, after = verdict ?? before;
    const kept = row.hasContent > 0 && (keepAll || after.topics.length > 0);
    this.db.run(
      "UPDATE pages SET scores = ?, topics = ?, kept = ? WHERE url_id = ?",
      ...[scoresJson(after), JSON.stringify(after.topics), Number(kept), urlId],
    );
    this.#count({ ...before, kept: row.kept > 0, noindex: row.noindex > 0 }, -1);
    this.#count({ ...after, kept, noindex: row.noindex > 0 }, 1);
  }

  has(entry: Entry): boolean {
    return this.db.value("SELECT 1 FROM pages WHERE url_id = ?", entry.id) !== undefined;
  }

  /** Drops an example's page, so that it can be learned again under another label. */
  removeExample(entry: Entry): void {
    this.db.run("DELETE FROM stubs WHERE id = (SELECT id FROM pages WHERE url_id = ?)", entry.id);
    this.db.run("DELETE FROM pages WHERE url_id = ?", entry.id);
  }

  /** The URLs of relevant pages whose content is missing, and that have not been asked for again. */
  promoted(limit: number): string[] {
    return this.db.rows<{ url: string }>(
      `SELECT url FROM pages JOIN urls ON urls.id = url_id
       WHERE NOT kept AND topics != '[]' AND NOT noindex AND label IS NULL AND state = 'done' AND NOT tries LIMIT ?`,
      limit,
    ).map((row) => row.url);
  }

  stubOf(entry: Entry): StoredStub | undefined {
    return this.#stubs("WHERE url_id = ?", entry.id)[0];
  }

  stubsAfter(serial: number, limit: number): StoredStub[] {
    return this.#stubs("WHERE pages.id > ? ORDER BY pages.id LIMIT ?", serial, limit);
  }

  #stubs(clauses: string, ...values: number[]): StoredStub[] {
    const rows = this.db.rows<Row<StoredStub, "scores" | "topics" | "label">>(`${STUB_QUERY} ${clauses}`, ...values);
    return rows.map((row) => ({
      ...row,
      scores: JSON.parse(row.scores),
      topics: JSON.parse(row.topics),
      label: JSON.parse(row.label) ?? undefined,
    }));
  }

  #addContent(id: number, stub: Stub, { description, lang, forms, headers, ...details }: Details): void {
    const title = sqlText(stub.title), text = sqlText(details.text);
    this.db.run(
      "INSERT INTO contents VALUES (?, ?, ?, ?, ?, ?)",
      ...[id, title, sqlText(description), sqlText(lang), JSON.stringify(forms), text],
    );
    this.db.run("INSERT INTO responses VALUES (?, ?, ?)", id, JSON.stringify(headers), stub.content!.body);
    this.db.run("INSERT INTO search (rowid, title, text) VALUES (?, ?, ?)", id, title, text);
    if (markDuplicate(this.db, id, stub)) this.tally.add("duplicates");
  }

  #count({ topics, kept, noindex }: Verdict & { kept: boolean; noindex: boolean }, sign: number): void {
    this.tally.add("pages", sign);
    if (kept) this.tally.add("kept", sign);
    if (topics.length) this.tally.add("relevant", sign);
    if (topics.length && !kept && !noindex) this.tally.add("promoted", sign);
    for (const topic of topics) this.tally.add(`topic:${topic}`, sign);
  }
}

function scoresJson({ scores }: Verdict): string {
  return JSON.stringify(scores.map((score) => Math.round(score * 1e4) / 1e4));
}

/** SQLite would end the text at a NUL. */
function sqlText(text: string): string {
  return text.replaceAll("\0", "\uFFFD");
}
