import type { Row } from "../fields/selectors.ts";
import type { Values } from "../fields/value_reader.ts";
import type { Field } from "../html/page.ts";
import type { HeaderLines } from "../http/fetcher.ts";
import type { Use } from "../rights/uses.ts";

/** A form on a stored page, with the kind that the form classifier gave it. */
export interface FormRecord {
  kind: string;
  action: string;
  method: string;
  fields: Field[];
}

/** One stored page, as users get it. */
export interface PageRecord extends StoredRecord, Values {
  /** Its main content, if that was asked for. */
  markdown?: string;
}

/** One row of values, and the page that it is on. */
export type ItemRecord = { url: string } & Row;

/** What a page record has without reading the page's body. */
export interface StoredRecord {
  url: string;
  status: number;
  title: string;
  description: string;
  lang: string;
  text: string;
  depth: number;
  /** ISO 8601. */
  fetchedAt: string;
  topics: string[];
  scores: Record<string, number>;
  region: string;
  forms: FormRecord[];
  canonical: string | null;
  /** The URL of an earlier page with the same or nearly the same text. */
  duplicateOf: string | null;
  /** ISO 8601: a date, or a time as the page gives it. */
  published: string | null;
  authors: string[];
  /** The URL of the image that stands for the page. */
  image: string | null;
  /** The media type that it was read as. */
  type: string;
  /** Whether its scripts were run. If so, its stored HTML is what they built. */
  rendered: boolean;
  /** The uses that the page or its site does not allow. */
  reserved: Use[];
}

/** A page with the response that it came in. The body's Content-Encoding is decoded; the headers are as sent. */
export interface ArchivedPage {
  record: StoredRecord;
  headers: HeaderLines;
  body: Uint8Array;
}

/** A passage of a page. */
export interface ChunkRecord {
  /** The same for as long as the page has this text. */
  id: string;
  /** With the anchor of its section, if the page has one. */
  url: string;
  /** The page's title. */
  title: string;
  /** The headings that it stands under, outermost first. */
  headings: string[];
  /** Markdown. */
  text: string;
}

/** A page that was fetched and not kept. */
export interface RejectedRecord extends Pick<StoredRecord, "url" | "title" | "scores" | "fetchedAt"> {
  /** `pending` is a page that a later model found relevant, and that has yet to be fetched again. */
  reason: "off-topic" | "noindex" | "gone" | "pending";
}

/** A URL that gave no page, and why. */
export interface FailureRecord {
  url: string;
  reason: string;
  detail: string;
}

/** An edge of the link graph. */
export interface LinkRecord {
  from: string;
  to: string;
  anchor: string;
}

/** The ways in which a page can change between two visits. */
export const CHANGE_KINDS = ["content", "structure", "cosmetic", "behaviour", "new", "gone", "off-topic"] as const;

/** A change that a recrawl found. */
export interface ChangeRecord {
  url: string;
  /** The page's newest title. */
  title: string;
  /** ISO 8601. */
  at: string;
  kinds: typeof CHANGE_KINDS[number][];
  /** Whether a reader would care. */
  significant: boolean;
  diff: string;
  /** One line: the edits that made it significant. */
  summary: string;
  /** The fields whose values have changed, by name. */
  fields: Record<string, FieldChange>;
}

/** A field's old and new value. Null stands for no match. */
export interface FieldChange {
  before: string | null;
  after: string | null;
}

/** An earlier version of a page. */
export interface VersionRecord extends Pick<PageRecord, "url" | "fetchedAt" | "title" | "text"> {
  html: string;
}
