import type { Plan } from "../../config/plan.ts";
import { type CrawlUrl, QUEUES } from "../../frontier/crawl_url.ts";
import { UrlFilter } from "../../frontier/url_filter.ts";
import type { Database } from "../database.ts";
import { StartTable } from "../starts.ts";

const BATCH = 5000;
/** The reasons that depend only on the options and the seeds. */
const REASONS = "('out-of-scope', 'excluded', 'too-deep', 'document')";

/** Filters the links that wait or were skipped again, by the merged crawl's options and the seeds of all inputs. */
export function* refilter(db: Database, plan: Plan): Generator<void> {
  type Row = Pick<CrawlUrl, "id" | "url" | "depth" | "reason">;
  const filter = new UrlFilter(plan);
  for (const { origin, role } of new StartTable(db).all()) if (role !== "example") filter.addSite(origin);
  const query = `SELECT id, url, depth, reason FROM urls WHERE id > ? AND kind = 'page' AND depth > 0
    AND iif(state = 'queued', lane >= 0 OR lane = ${QUEUES.shelved}, state = 'skipped' AND reason IN ${REASONS})
    ORDER BY id LIMIT ${BATCH}`;
  for (let rows = db.rows<Row>(query, 0); rows.length; rows = db.rows<Row>(query, rows.at(-1)!.id)) {
    yield db.transaction(() => {
      for (const { id, url, depth, reason: before } of rows) {
        const reason = filter.reasonToSkip(url, depth) ?? null;
        if (reason === before) continue;
        const state = !reason ? "queued" : reason === "trap" || reason === "url-too-long" ? "failed" : "skipped";
        db.run("UPDATE urls SET state = ?, reason = ?, priority = -depth WHERE id = ?", state, reason, id);
      }
    });
  }
}
