import type { Records, Use } from "./records.d.ts";

/** One text or several. */
export type List = string | string[];

/** A number, or text as on the command line, such as `500ms` or `10MB`. A bare number is in seconds or bytes. */
export type Quantity = number | string;

/** The built-in ways of ranking links. */
export type StrategyName = "learned" | "best-first" | "shark" | "pagerank" | "hits" | "breadth-first";

/** A topic, as plain words or as weighted terms. */
export interface Topic {
  name: string;
  words?: string;
  terms?: { term: string; weight?: number; synonyms?: string[] }[];
  /** With a limit, a page belongs when its sum of weight × occurrences reaches `limit - tolerance`. */
  limit?: number;
  tolerance?: number;
}

/** The options that a crawl's folder remembers. docs/reference.md has their defaults. */
export interface CrawlSettings {
  /** URLs to start from. */
  seeds?: List;
  /** A topic in plain words, or `name=words`. */
  topic?: List;
  topics?: Topic[];
  /** Pages to learn from. One without topics is off topic, and null clears an earlier example. */
  examples?: { url: string; topics: string[] | null }[];
  strategy?: StrategyName;
  /** Also judge pages by meaning: `multilingual`, `english`, a model's name on Hugging Face, or a folder. */
  encoder?: string;
  /** `forms` looks for searchable forms. */
  goal?: "pages" | "forms";
  /** A SearXNG instance, to find seeds with. */
  searxng?: string;
  /** Whose content is stored. */
  keep?: "relevant" | "all";
  /** Also read PDF, office documents, EPUB, plain text and Markdown. */
  documents?: boolean;
  /** Query GET search forms for the records behind them. */
  submitForms?: boolean;
  /** The most queries and pages of results for one form. */
  formPages?: Quantity;

  /** Where a page's main content is, as a CSS selector. */
  content?: string;
  /** Parts of a page that are no part of its text. */
  ignore?: List;
  /** Values to read: `NAME=SELECTOR`, or a map from names to selectors. */
  field?: List | Record<string, string>;
  /** Each match is one row, and fields are read within it. */
  item?: string;

  /** Run pages' scripts in a browser. */
  render?: "never" | "auto" | "always";
  /** The Chromium, Chrome or Edge to render with. */
  browser?: string;

  /** `site` stays on the seeds' domains. */
  scope?: "site" | "web";
  /** Follow only URLs that match one of these globs. */
  include?: List;
  /** Never follow URLs that match one of these globs. */
  exclude?: List;
  /** Distinct URLs to request in the whole crawl. */
  maxPages?: Quantity;
  /** A region's share of the requests, such as `uk=30`. */
  regionShare?: List;
  /** Most links away from a seed. */
  maxDepth?: Quantity;
  /** Take URLs from sitemaps and feeds. */
  sitemaps?: boolean;
  /** Honour nofollow and noindex. */
  robotsTags?: boolean;
  /** Follow links to loopback and private addresses. */
  allowPrivate?: boolean;

  /** Least time between two requests to one host. */
  delay?: Quantity;
  /** Requests under way to one host. */
  perHost?: Quantity;
  /** Requests under way in all. */
  concurrency?: Quantity;
  /** Time for one whole response. */
  timeout?: Quantity;
  /** Size of one decoded body. */
  maxBytes?: Quantity;
  /** Further tries after a temporary failure. */
  retries?: Quantity;
  userAgent?: string;
  /** Request headers for the seeds' sites, as `Name: value`. */
  header?: List;
  /** An HTTP proxy. The empty text turns off that of the environment. */
  proxy?: string;

  /** Local agents. */
  workers?: Quantity;
  /** The URLs of remote agents. */
  agent?: List;
  /** Reach agents through a NATS JetStream server. The next four are files for that. */
  nats?: List;
  natsCreds?: string;
  natsCa?: string;
  natsCert?: string;
  natsKey?: string;
  /** Give a host, domain or region only to agents with a label, as `PLACE=LABEL`. */
  pin?: List;
  /** The broker and name of a crawl in shards, as `nats://HOST:PORT/NAME`, and this process's place, as `K/N`. */
  cluster?: List;
  shard?: string;

  /** These four say when a hunt for forms leaves a site. */
  siteDepth?: Quantity;
  depthPages?: Quantity;
  formlessPages?: Quantity;
  sitePages?: Quantity;
  /** Learn in a hunt from the sites and links that led to forms. */
  huntLearning?: boolean;

  /** Earlier versions of a page that recrawls keep. */
  versions?: Quantity;
  /** Fields whose changes alone are significant. */
  track?: List;
  /** Where recrawls post each significant change. */
  webhook?: string;
  webhookFormat?: "standard" | "slack" | "discord" | "ntfy";
}

/** Which pages to read. */
export interface PageFilter {
  topic?: string;
  /** A top-level domain; `uk` also takes `co.uk`. */
  region?: string;
  /** From 0 to 1. */
  minScore?: number;
  /** Leave out pages whose site reserves this use. */
  use?: Use;
}

/** Which matches to give, and how. */
export interface SearchOptions extends PageFilter {
  /** How many results; 10 by default. */
  limit?: number;
  /** The `next` of the results before. */
  cursor?: number | null;
  /** Also give pages that are marked as duplicates. */
  duplicates?: boolean;
  /** False searches the pages that were fetched and not kept. */
  kept?: boolean;
  /** False ranks by words alone, though the crawl has an encoder. */
  meaning?: boolean;
  /** Give each page's verdict too. */
  verdicts?: boolean;
  /** Give each page's best passage, with the link to its section. */
  passages?: boolean;
}

/** Which changes to read. */
export interface ChangeFilter extends PageFilter {
  /** Only what is new or changed since a date, a time, or an age such as `7d`. */
  since?: string | Date;
  /** Only changes that a reader would care about. */
  significant?: boolean;
}

/** The flags of `godwit export` that choose records, in camelCase. */
export interface ExportRequest<What extends keyof Records = keyof Records> extends ChangeFilter {
  what?: What;
  /** Add each page's Markdown to its record. */
  markdown?: boolean;
  /** The most characters in a chunk. */
  chunkSize?: number;
  /** Values to read from the stored pages in place of the crawl's fields, as `NAME=SELECTOR`. */
  field?: List;
  /** Each match is one row. */
  item?: string;
  /** Only the pages or forms that this search finds, the best match first. */
  search?: string;
  /** False searches by words alone, though the crawl has an encoder. */
  meaning?: boolean;
  /** Only queries through the form with this action. */
  form?: string;
  /** Only forms of this type. */
  type?: "database" | "search-box";
  /** Only this many pages, the best first. */
  top?: number;
  /** False leaves out pages that are marked as duplicates. */
  duplicates?: boolean;
}
