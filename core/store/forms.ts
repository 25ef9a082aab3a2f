import type { SearchFormRecord } from "../forms/record.ts";
import { formRelevance, siteRelevance } from "../forms/relevance.ts";
import { ON_TOPIC } from "../config/topic.ts";
import type { FoundForm } from "../forms/found_form.ts";
import { signatureOf } from "../forms/signature.ts";
import { templateOf } from "../forms/template.ts";
import type { CrawlUrl } from "../frontier/crawl_url.ts";
import { setOf } from "../rights/uses.ts";
import { inRegion, siteOf } from "../url/site.ts";
import type { PageFilter } from "./corpus.ts";
import type { Database } from "./database.ts";
import type { Counters } from "./counters.ts";

const TYPE_WEIGHTS: Record<FoundForm["type"], number> = { "database": 1, "search-box": 0.8 };

/** A crawl's totals of sites and searchable forms. */
export interface FormCounts {
  /** Sites of which a page was fetched. */
  sites: number;
  sitesWithForms: number;
  /** Distinct searchable forms, on topic or not. */
  forms: number;
}

/**
 * Writes one row for each distinct searchable form of a site. The column `sighting` holds the `FoundForm` as JSON, and
 * `target` and `look` its `Signature`.
 */
export class FormTable {
  constructor(private readonly db: Database, private readonly counters: Counters) {}

  get counts(): FormCounts {
    const { counters } = this;
    return {
      sites: counters.get("sites"),
      sitesWithForms: counters.get("sites-with-forms"),
      forms: counters.get("forms"),
    };
  }

  /** Call it for every fetched page, since pages without a form count towards their site's relevance too. */
  add({ id, url }: Pick<CrawlUrl, "id" | "url">, forms: FoundForm[]): void {
    const site = siteOf(url);
    if (!this.db.value("SELECT 1 FROM site_pages WHERE site = ?", site)) this.counters.add("sites");
    this.db.run("INSERT OR IGNORE INTO site_pages VALUES (?, ?)", site, id);
    for (const form of forms) {
      const { target, look } = signatureOf(form, url);
      const isFirst = !this.db.value("SELECT 1 FROM forms WHERE site = ?", site);
      const { changes } = this.db.run(
        "INSERT OR IGNORE INTO forms (site, target, look, url_id, sighting) VALUES (?, ?, ?, ?, ?)",
        ...[site, target, look, id, JSON.stringify(form)],
      );
      this.counters.add("forms", changes);
      if (isFirst) this.counters.add("sites-with-forms");
    }
  }

  /** The forms that were first seen on a page, for replaying its visit to a strategy. */
  firstSeenOn(urlId: number): FoundForm[] {
    return this.db.rows<{ sighting: string }>("SELECT sighting FROM forms WHERE url_id = ? ORDER BY id", urlId)
      .map(({ sighting }) => JSON.parse(sighting));
  }
}

interface Ranked {
  id: number;
  score: number;
  topics: number[];
}

/** The forms on topic by the newest scores, best first. Without a topic, all of them. */
export function* formRecords(db: Database, topicNames: string[], filter: PageFilter): Generator<SearchFormRecord> {
  const ranked = [...rankedForms(db, topicNames, filter)].filter(({ score }) => score >= (filter.minScore ?? 0))
    .sort((a, b) => b.score - a.score || a.id - b.id).slice(0, filter.top);
  for (const { id, score, topics } of ranked) {
    const { sighting, ...location } = db.row<Record<"page" | "title" | "site" | "region" | "sighting", string>>(
      `SELECT url AS page, title, site, region, sighting
       FROM forms JOIN pages USING (url_id) JOIN urls ON urls.id = url_id WHERE forms.id = ?`,
      id,
    )!;
    const form: FoundForm = JSON.parse(sighting);
    const { type, action, method, fields } = form;
    const names = topics.map((topic) => topicNames[topic]);
    yield { ...location, type, action, method, template: templateOf(form), fields, topics: names, score };
  }
}

function* rankedForms(db: Database, topicNames: string[], filter: PageFilter): Generator<Ranked> {
  const rows = db.stream<{ id: number } & Record<"site" | "region" | "scores" | "sighting", string>>(
    `SELECT forms.id, site, region, scores, sighting FROM forms JOIN pages USING (url_id)
     WHERE NOT reserved & ? ORDER BY site`,
    filter.use ? setOf(filter.use) : 0,
  );
  let site: { name: string; relevances: number[] } | undefined;
  for (const row of rows) {
    if (filter.region !== undefined && !inRegion(row.region, filter.region)) continue;
    if (row.site !== site?.name) site = { name: row.site, relevances: relevancesOf(db, row.site, topicNames) };
    const form: FoundForm = JSON.parse(row.sighting);
    const page: number[] = JSON.parse(row.scores);
    const relevances = site.relevances.map((ofSite, t) => formRelevance(ofSite, page[t] ?? 0, form.scores[t] ?? 0));
    const topics = relevances.flatMap((relevance, topic) => relevance >= ON_TOPIC ? [topic] : []);
    const wanted = topics.filter((topic) => filter.topic === undefined || topicNames[topic] === filter.topic);
    if (topicNames.length && !wanted.length) continue;
    const relevance = topicNames.length ? Math.max(...wanted.map((topic) => relevances[topic])) : 1;
    yield { id: row.id, topics, score: Math.round(1e4 * relevance * form.searchable * TYPE_WEIGHTS[form.type]) / 1e4 };
  }
}

function relevancesOf(db: Database, site: string, topicNames: string[]): number[] {
  const query = "SELECT coalesce(scores ->> ?, 0) AS score FROM site_pages JOIN pages USING (url_id) WHERE site = ?";
  return topicNames.map((_, topic) =>
    siteRelevance(db.rows<{ score: number }>(query, `$[${topic}]`, site).map(({ score }) => score))
  );
}
