import type { SearchFormRecord } from "../forms/record.ts";
import { formRelevance, siteRelevance } from "../forms/relevance.ts";
import { ON_TOPIC } from "../config/topic.ts";
import type { FoundForm } from "../forms/found_form.ts";
import { signatureOf } from "../forms/signature.ts";
import { templateOf } from "../forms/template.ts";
import type { CrawlUrl } from "../frontier/crawl_url.ts";
import { setOf } from "../rights/uses.ts";
import { foldWord } from "../text/words.ts";
import { inRegion, siteOf } from "../url/site.ts";
import type { PageFilter } from "./corpus.ts";
import type { Database } from "./database.ts";
import type { Counters } from "./counters.ts";

const TYPE_WEIGHTS: Record<FoundForm["type"], number> = { "database": 1, "search-box": 0.8 };

/** Which forms to read. */
export interface FormFilter extends PageFilter {
  type?: FoundForm["type"];
  /** Words that must all be in a form's title, addresses, labels, names or options, if only as parts of words. */
  search?: string;
}

/** How much the directory of forms holds. */
export interface DirectorySize {
  forms: number;
  sitesWithForms: number;
}

/**
 * Writes one row for each distinct searchable form of a site. The column `sighting` holds the `FoundForm` as JSON, and
 * `target` and `look` its `Signature`.
 */
export class FormTable {
  constructor(private readonly db: Database, private readonly counters: Counters) {}

  /** Call it for every fetched page, since pages without a form count towards their site's relevance too. */
  add({ id, url }: Pick<CrawlUrl, "id" | "url">, forms: FoundForm[]): void {
    const site = siteOf(url);
    if (!this.db.value("SELECT 1 FROM site_pages WHERE site = ?", site)) this.counters.add("sites");
    this.db.run("INSERT OR IGNORE INTO site_pages VALUES (?, ?)", site, id);
    this.db.run("DELETE FROM form_pages WHERE url_id = ?", id);
    const targets = new Set<string>();
    for (const form of forms) {
      const { target, look } = signatureOf(form, url);
      if (targets.size === targets.add(target).size) continue;
      this.db.run(
        // A page's newer version has the form's newer choices and tokens.
        `INSERT INTO forms (site, target, look, url_id, sighting) VALUES (?, ?, ?, ?, ?)
         ON CONFLICT DO UPDATE SET sighting = excluded.sighting WHERE url_id = excluded.url_id AND target = excluded.target`,
        ...[site, target, look, id, JSON.stringify(form)],
      );
      this.db.run(
        `INSERT OR IGNORE INTO form_pages SELECT id, ?4 FROM forms WHERE site = ?1 AND target = ?2
         UNION SELECT id, ?4 FROM forms WHERE site = ?1 AND look = ?3`,
        ...[site, target, look, id],
      );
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
  /** The page under which the form is listed. */
  urlId: number;
  site: string;
  score: number;
  topics: number[];
}

/** Each form with the page that it is listed under: the first that had it, or else another that has it and is not gone. */
const LISTED = `SELECT *, coalesce(
    (SELECT url_id FROM form_pages JOIN pages USING (url_id) WHERE form_id = forms.id AND url_id = forms.url_id AND NOT gone),
    (SELECT url_id FROM form_pages JOIN pages USING (url_id) WHERE form_id = forms.id AND NOT gone ORDER BY url_id LIMIT 1)
  ) AS listed_at FROM forms`;

/** The directory: the forms that are on topic by the newest scores, best first. Without a topic, all of them. */
export function* formRecords(db: Database, topicNames: string[], filter: FormFilter): Generator<SearchFormRecord> {
  const words = foldWord(filter.search ?? "").split(/\s+/).filter(Boolean);
  const ranked = [...rankedForms(db, topicNames, filter)].filter(({ score }) => score >= (filter.minScore ?? 0))
    .sort((a, b) => b.score - a.score || a.id - b.id);
  yield* Iterator.from(ranked).map((form) => recordOf(db, topicNames, form))
    .filter((record) => !words.length || hasAll(record, words)).take(filter.top ?? Infinity);
}

/** Counts what `formRecords` gives without a filter. It reads the scores of every page of each site that has a form. */
export function directorySize(db: Database, topicNames: string[]): DirectorySize {
  const sites = rankedForms(db, topicNames, {}).map(({ site }) => site).toArray();
  return { forms: sites.length, sitesWithForms: new Set(sites).size };
}

/** The ids of the forms in the directory. */
export function listedFormIds(db: Database, topicNames: string[]): Set<number> {
  return new Set(rankedForms(db, topicNames, {}).map(({ id }) => id));
}

function recordOf(db: Database, topicNames: string[], { id, urlId, score, topics }: Ranked): SearchFormRecord {
  type Row = Pick<SearchFormRecord, "page" | "title" | "site" | "region" | "records" | "closed"> & { sighting: string };
  const { sighting, records, closed, ...location } = db.row<Row>(
    `SELECT url AS page, title, site, region, sighting, closed,
       (SELECT count(*) FROM form_records WHERE form_id = forms.id) AS records
     FROM forms, pages JOIN urls ON urls.id = pages.url_id WHERE forms.id = ? AND pages.url_id = ?`,
    ...[id, urlId],
  )!;
  const form: FoundForm = JSON.parse(sighting);
  const { type, action, method, fields } = form;
  const names = topics.map((topic) => topicNames[topic]);
  return {
    ...location,
    type,
    action,
    method,
    template: templateOf(form),
    fields,
    topics: names,
    score,
    records,
    closed,
  };
}

function hasAll({ title, page, action, fields }: SearchFormRecord, words: string[]): boolean {
  const controls = fields.flatMap(({ label, name, options = [] }) => [label, name, options.map(({ label }) => label)]);
  const text = foldWord([title, page, action, controls.flat()].flat().join(" "));
  return words.every((word) => text.includes(word));
}

function* rankedForms(db: Database, topicNames: string[], filter: FormFilter): Generator<Ranked> {
  // A form leaves with its page when the user marks that as not relevant.
  const rows = db.stream<Record<"id" | "urlId", number> & Record<"site" | "region" | "scores" | "sighting", string>>(
    `SELECT form.id, listed_at AS urlId, site, region, scores, sighting
     FROM (${LISTED}) AS form CROSS JOIN pages ON pages.url_id = listed_at CROSS JOIN urls ON urls.id = pages.url_id
     WHERE NOT reserved & ? AND NOT EXISTS (SELECT 1 FROM labels WHERE url = urls.url AND labels.topics = '[]')
     ORDER BY site`,
    filter.use ? setOf(filter.use) : 0,
  );
  let site: { name: string; relevances: number[] } | undefined;
  for (const row of rows) {
    if (filter.region !== undefined && !inRegion(row.region, filter.region)) continue;
    const form: FoundForm = JSON.parse(row.sighting);
    if (filter.type !== undefined && form.type !== filter.type) continue;
    if (row.site !== site?.name) site = { name: row.site, relevances: relevancesOf(db, row.site, topicNames) };
    const page: number[] = JSON.parse(row.scores);
    const relevances = site.relevances.map((ofSite, t) => formRelevance(ofSite, page[t] ?? 0, form.scores[t] ?? 0));
    const topics = relevances.flatMap((relevance, topic) => relevance >= ON_TOPIC ? [topic] : []);
    const wanted = topics.filter((topic) => filter.topic === undefined || topicNames[topic] === filter.topic);
    if (topicNames.length && !wanted.length) continue;
    const relevance = topicNames.length ? Math.max(...wanted.map((topic) => relevances[topic])) : 1;
    const score = Math.round(1e4 * relevance * form.searchable * TYPE_WEIGHTS[form.type]) / 1e4;
    yield { id: row.id, urlId: row.urlId, site: row.site, topics, score };
  }
}

function relevancesOf(db: Database, site: string, topicNames: string[]): number[] {
  const query = "SELECT coalesce(scores ->> ?, 0) AS score FROM site_pages JOIN pages USING (url_id) WHERE site = ?";
  return topicNames.map((_, topic) =>
    siteRelevance(db.rows<{ score: number }>(query, `$[${topic}]`, site).map(({ score }) => score))
  );
}
