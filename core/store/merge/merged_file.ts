import { join } from "node:path";
import { keepsAllPages, type Plan } from "../../config/plan.ts";
import { Counters } from "../counters.ts";
import { Database } from "../database.ts";
import { markDuplicate } from "../duplicates.ts";
import { CRAWL_FILE } from "../folder.ts";
import { directorySize } from "../forms.ts";
import { HostTable } from "../hosts.ts";
import { RightsTable } from "../rights.ts";
import { Settings } from "../settings.ts";
import { recount } from "./counts.ts";
import { matchRows } from "./matches.ts";
import { refilter } from "./refilter.ts";
import { type Fit, Source } from "./source.ts";
import { MERGED } from "./tables.ts";

const BATCH = 1000;

/** What one input has in common with those before it. */
export interface Overlap {
  pages: number;
  /** URLs with another label. */
  labels: number;
}

/**
 * The crawl file that a merge writes. It has no journal, so it is worthless until `seal` has returned. The generators
 * yield wherever the work may be given up.
 */
export class MergedFile implements Disposable {
  readonly #db: Database;

  /** It is made in `dir`. `scratchPath` is for a file that is not needed afterwards. */
  constructor(private readonly dir: string, scratchPath: string) {
    const db = this.#db = new Database(join(dir, CRAWL_FILE));
    db.run("ATTACH ? AS scratch", scratchPath);
    for (const schema of ["main", "scratch"]) {
      db.value(`PRAGMA ${schema}.journal_mode = OFF`);
      db.run(`PRAGMA ${schema}.synchronous = OFF`);
    }
  }

  /** The budget that the inputs have spent, with each URL counted once. */
  get spent(): number {
    return new Counters(this.#db).sum("spent");
  }

  /** Adds the crawl file at `location`. */
  *add(location: string, fit: Fit): Generator<void, Overlap> {
    const db = this.#db;
    const source = new Source(db, fit);
    db.run("ATTACH ? AS input", location);
    matchRows(source);
    const pages = db.value<number>(
      "SELECT count(*) FROM page_ids JOIN input.pages ON pages.id = old WHERE is_shared AND label IS NULL",
    )!;
    const labels = db.value<number>(
      `SELECT count(*) FROM input.labels AS source JOIN main.labels AS known USING (url)
       WHERE known.topics != ${fit.topics.list("source.topics")}`,
    )!;
    for (const [table, merge] of Object.entries(MERGED)) yield merge(source, table);
    db.run("DETACH input");
    return { pages, labels };
  }

  /** Works out all that depends on more than one input. */
  *reconcile(plan: Plan): Generator<void> {
    const db = this.#db;
    this.#applyLabels(plan);
    const isKept = `label IS NULL AND NOT gone AND (? OR topics != '[]') AND id IN (SELECT id FROM contents)`;
    db.run(`UPDATE pages SET kept = NOT kept WHERE kept != (${isKept})`, Number(keepsAllPages(plan)));
    yield this.#sortHistory();
    yield* refilter(db, plan);
    yield* this.#judgePages();
    db.run("INSERT INTO text_log (page_id) SELECT id FROM contents ORDER BY id");
    yield recount(db);
  }

  /** Drops the cookies that sites have set. */
  forgetCookies(): void {
    new HostTable(this.#db).forgetCookies();
  }

  /** Stores the plan, which must be without secrets, and makes this an ordinary crawl file that is safe on disk. */
  seal(plan: Plan): void {
    const db = this.#db;
    const settings = new Settings(db);
    const counters = new Counters(db);
    const hasWork = counters.queuedPages + counters.get("page:leased") > 0;
    settings.set("plan", plan);
    settings.set("ending", { reason: hasWork ? "budget" : "exhausted", obstacles: [] });
    settings.set("directorySize", directorySize(db, plan.topics.map(({ name }) => name)));
    db.run("DETACH scratch");
    db.value("PRAGMA journal_mode = WAL");
    using file = Deno.openSync(join(this.dir, CRAWL_FILE), { write: true });
    file.syncSync();
  }

  [Symbol.dispose](): void {
    this.#db.close();
  }

  /** A label from one input also holds for a page from another. */
  #applyLabels({ topics }: Plan): void {
    const db = this.#db;
    const scores = topics.map((_, topic) => `${topic} IN (SELECT value FROM json_each(labels.topics))`);
    const isOverruled =
      "urls.url = labels.url AND kind = 'page' AND url_id = urls.id AND pages.topics != labels.topics";
    db.run(
      `UPDATE labels SET overruled = json_object('scores', json(scores), 'topics', json(pages.topics))
       FROM urls, pages WHERE ${isOverruled}`,
    );
    db.run(
      `UPDATE pages SET topics = labels.topics, scores = json_array(${scores}) FROM labels, urls WHERE ${isOverruled}`,
    );
    db.run(
      `UPDATE pages SET label = labels.topics FROM labels, urls
       WHERE urls.url = labels.url AND kind = 'example' AND url_id = urls.id AND label != labels.topics`,
    );
    db.run("DELETE FROM cleared_labels WHERE url IN (SELECT url FROM labels)");
  }

  /** Changes, and the versions of a page, are read in the order of their ids. */
  #sortHistory(): void {
    const db = this.#db;
    const renumber = (table: string, time: string, where: string): void => {
      db.run(`CREATE TABLE scratch.sorted_${table} (old INTEGER PRIMARY KEY, id)`);
      db.run(
        `INSERT INTO sorted_${table} SELECT id, (SELECT max(id) FROM ${table}) + row_number() OVER (ORDER BY ${time}, id)
         FROM ${table} WHERE ${where}`,
      );
      db.run(`UPDATE ${table} SET id = sorted.id FROM sorted_${table} AS sorted WHERE old = ${table}.id`);
    };
    renumber("changes", "at", "true");
    db.run("UPDATE deliveries SET change_id = sorted.id FROM sorted_changes AS sorted WHERE old = change_id");
    renumber(
      "versions",
      "fetched_at",
      `page_id IN (SELECT page_id FROM versions AS a JOIN versions AS b USING (page_id)
         WHERE a.id < b.id AND a.fetched_at > b.fetched_at)`,
    );
  }

  /** Marks duplicates, and applies each site's rules to the pages that another input has of it. */
  *#judgePages(): Generator<void> {
    type Row = Record<"id" | "urlId" | "kept" | "hasRules", number> & { origin: string };
    const db = this.#db;
    const rights = new RightsTable(db, new Counters(db));
    const query = `SELECT pages.id, url_id AS urlId, origin, kept,
        reserved OR origin IN (SELECT origin FROM site_rights WHERE usage != '[]' OR tdmrep != '[]') AS hasRules
      FROM pages CROSS JOIN urls ON urls.id = url_id WHERE pages.id > ? AND label IS NULL ORDER BY 1 LIMIT ${BATCH}`;
    for (let pages = db.rows<Row>(query, 0); pages.length; pages = db.rows<Row>(query, pages.at(-1)!.id)) {
      yield db.transaction(() => {
        for (const { id, urlId, origin, kept, hasRules } of pages) {
          if (hasRules) rights.setSignals({ id: urlId, origin }, (signals) => signals);
          if (kept) markDuplicate(db, id);
        }
      });
    }
  }
}
