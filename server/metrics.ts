// Prometheus's text exposition format, version 0.0.4.
import { crawlSchema, type CrawlView } from "../service/schemas/crawl.ts";

type Status = NonNullable<CrawlView["status"]>;

interface Metric {
  help: string;
  /** The label that tells a crawl's samples apart, if it has several. */
  by?: string;
  of(status: Status, view: CrawlView): number | null | Record<string, number>;
}

/** A name that ends in `_total` is a counter. A newer verdict or a retry can lower the other counts. */
const METRICS: Record<string, Metric> = {
  crawl_state: {
    help: "1 for the state that the crawl is in.",
    by: "state",
    of: (_, { state }) => Object.fromEntries(crawlSchema.shape.state.options.map((name) => [name, +(name === state)])),
  },
  budget_pages: { help: "URLs that the crawl may request.", of: (status) => status.maxPages },
  requested_pages: { help: "The budget that is spent.", of: (status) => status.requested },
  fetched_pages_total: { help: "Pages fetched.", of: (status) => status.pages },
  relevant_pages: { help: "Pages classified as relevant to a topic.", by: "topic", of: (status) => status.topics },
  kept_pages: { help: "Pages whose content is kept.", of: (status) => status.kept },
  harvest_ratio: { help: "Relevant pages for each URL requested.", of: (status) => status.harvestRate },
  queued_urls: { help: "URLs that wait to be fetched.", of: (status) => status.queued },
  failed_urls: { help: "URLs given up or refused.", by: "reason", of: (status) => status.failed },
  hosts: { help: "Hosts requested.", of: (status) => status.hosts },
  bytes_total: { help: "Bytes downloaded, decoded and shipped by agents.", by: "stage", of: (status) => status.bytes },
  agents: {
    help: "Agents within reach of the running crawl.",
    of: ({ state, agents }) => state === "running" ? agents.filter(({ alive }) => alive).length : 0,
  },
  migrations_total: { help: "Hosts moved from one agent to another.", of: (status) => status.migrations },
};

/** The crawls' counts in Prometheus's text format. */
export function metricsOf(views: CrawlView[]): string {
  return Object.entries(METRICS).flatMap(([name, metric]) => [
    `# HELP godwit_${name} ${metric.help}\n`,
    `# TYPE godwit_${name} ${name.endsWith("_total") ? "counter" : "gauge"}\n`,
    ...views.flatMap((view) => samplesOf(metric, view)).map((sample) => `godwit_${name}${sample}\n`),
  ]).join("");
}

function samplesOf({ by, of }: Metric, view: CrawlView): string[] {
  const value = view.status && of(view.status, view);
  const crawl = `crawl=${quoted(view.id)}`;
  if (typeof value === "number") return [`{${crawl}} ${value}`];
  return Object.entries(value ?? {}).map(([label, count]) => `{${crawl},${by}=${quoted(label)}} ${count}`);
}

function quoted(label: string): string {
  return `"${label.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
}
