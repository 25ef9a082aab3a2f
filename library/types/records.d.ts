// docs/export.md describes the records in full. Times are in ISO 8601.

/** The record of each `what` of an export. */
export interface Records {
  pages: Page;
  chunks: Chunk;
  items: Item;
  rejected: Rejected;
  failures: Failure;
  links: Link;
  forms: SearchForm;
  queries: FormQuery;
  changes: Change;
  versions: Version;
}

/** A use of a page that its site can reserve. */
export type Use = "search" | "ai-input" | "ai-train";

/** One stored page. */
export interface Page {
  url: string;
  status: number;
  title: string;
  description: string;
  lang: string;
  text: string;
  /** Links away from a seed. */
  depth: number;
  fetchedAt: string;
  /** The topics that it belongs to. */
  topics: string[];
  /** From 0 to 1, for each topic. */
  scores: Record<string, number>;
  region: string;
  forms: { kind: string; action: string; method: string; fields: FormField[] }[];
  canonical: string | null;
  /** The URL of an earlier page with the same or nearly the same text. */
  duplicateOf: string | null;
  published: string | null;
  authors: string[];
  /** The URL of the image that stands for the page. */
  image: string | null;
  /** The media type that it was read as. */
  type: string;
  /** Whether its scripts were run. */
  rendered: boolean;
  /** The uses that its site reserves. */
  reserved: Use[];
  /** Its JSON-LD and microdata. */
  schema: Record<string, unknown>[];
  /** The values of the crawl's fields. With `item`, those of the first row. */
  fields: Record<string, string | null>;
  /** Its main content, if that was asked for. */
  markdown?: string;
}

/** A passage of a page. */
export interface Chunk {
  /** It stays the same while the text does. */
  id: string;
  /** With the `#anchor` of its section, if that has one. */
  url: string;
  title: string;
  /** The headings over it, outermost first. */
  headings: string[];
  /** Markdown. */
  text: string;
}

/** A page that was fetched and not kept. */
export interface Rejected extends Pick<Page, "url" | "title" | "scores" | "fetchedAt"> {
  /** `pending` is a page that a later model found relevant, and that has yet to be fetched again. */
  reason: "off-topic" | "noindex" | "gone" | "pending";
}

/** One row of values, and the page that it is on. */
export type Item = { url: string } & Record<string, string | null>;

/** A URL that gave no page, and why. */
export interface Failure {
  url: string;
  reason: string;
  detail: string;
}

/** An edge of the link graph. */
export interface Link {
  from: string;
  to: string;
  anchor: string;
}

/** A form's control. */
export interface FormField {
  name: string;
  /** The input's type, or `select`, `textarea` or `button`. */
  type: string;
  label: string;
  value: string;
  options?: { value: string; label: string }[];
}

/** A searchable form. */
export interface SearchForm {
  /** The first page on which it was seen. */
  page: string;
  title: string;
  site: string;
  region: string;
  type: "search-box" | "database";
  action: string;
  method: string;
  /** RFC 6570. Only a GET form has one. */
  template: string | null;
  fields: FormField[];
  topics: string[];
  /** From 0 to 1: how surely this is a search form on the topic. */
  score: number;
  /** The distinct results that queries through it have given. */
  records: number;
  /** Why it gets no further query, in a crawl that sends forms. */
  closed: string | null;
}

/** One query through a form, with all its pages. */
export interface FormQuery {
  /** The form's action. */
  form: string;
  /** What was filled in. The other fields went with their defaults. */
  values: Record<string, string>;
  /** On the pages that were read. */
  results: number;
  /** The results that no earlier query through the form had. */
  new: number;
  requests: number;
  /** That of its first page. */
  url: string;
  /** ISO 8601. */
  at: string;
  /** Why its last page gave no list. */
  error: string | null;
}

/** A change that a recrawl found. */
export interface Change {
  url: string;
  title: string;
  at: string;
  kinds: ("content" | "structure" | "cosmetic" | "behaviour" | "new" | "gone" | "off-topic")[];
  /** Whether a reader would care. */
  significant: boolean;
  diff: string;
  /** One line: the edits that made it significant. */
  summary: string;
  /** The fields whose values have changed. Null stands for no match. */
  fields: Record<string, { before: string | null; after: string | null }>;
}

/** An earlier version of a page. */
export interface Version extends Pick<Page, "url" | "fetchedAt" | "title" | "text"> {
  html: string;
}

/** A page that matches a search. */
export interface SearchResult {
  url: string;
  title: string;
  snippet: string;
  /** Higher is better. */
  score: number;
  /** Where the matches are in the snippet, as [start, end]. */
  highlights: [number, number][];
  /** With `passages`: the headings over the passage, outermost first, and its Markdown. */
  headings?: string[];
  text?: string;
  /** With `verdicts`: the page's topics and scores, whether it is kept or why not, and the user's mark on it. */
  topics?: string[];
  scores?: Record<string, number>;
  kept?: boolean;
  reason?: "off-topic" | "gone" | "noindex" | "pending" | null;
  mark?: string[] | null;
}
