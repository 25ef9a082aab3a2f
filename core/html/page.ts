import { z } from "zod";
import type { Signals } from "../rights/signals.ts";

/** A link from a page to another URL. */
export interface Link {
  /** Normalised. */
  url: string;
  anchor: string;
  /** The words on either side of the anchor. */
  context: string;
  /** Whether it is in the main content, and not in a menu or footer. */
  inContent: boolean;
  /** In running text, at the start of a line as in a list, or in a menu. Links stored by release 0.1 have none. */
  place?: "text" | "item" | "navigation";
  /** The same for the links of one list under one heading. */
  list?: number;
  /** The labels of the lists around the link, innermost first, and then the heading over it. One a line. */
  labels?: string;
  nofollow: boolean;
}

/** Validates a `Field`. */
export const fieldSchema = z.object({
  name: z.string(),
  /** The input's type, or `select`, `textarea` or `button`. */
  type: z.string(),
  label: z.string(),
  value: z.string(),
  options: z.array(z.object({ value: z.string(), label: z.string() })).optional(),
});

/** A form control. */
export type Field = z.infer<typeof fieldSchema>;

/** Validates a `Submission`. */
export const submissionSchema = z.object({
  /** Where it goes. A button may name another address than its form. */
  url: z.string(),
  /** The labels of the encodings that the form accepts, and then the page's. */
  charsets: z.array(z.string()),
  /** For each field, the values that it sends, or null if it is disabled. */
  values: z.array(z.array(z.string()).nullable()),
});

/** What a browser sends for a GET form that nobody has touched. */
export type Submission = z.infer<typeof submissionSchema>;

/** A form on a page. */
export interface Form {
  /** Absolute. */
  action: string;
  method: "get" | "post" | "dialog";
  fields: Field[];
  submission?: Submission;
  /** Further features for the form classifier. */
  clues: {
    /** The action as written. */
    action: string;
    /** The id, name, class and role of the form. */
    formNames: string;
    /** The ids, classes, titles and placeholders of its fields. */
    fieldNames: string;
    text: string;
    linkText: string;
  };
}

/** What a parser extracts from a page. */
export interface ParsedPage {
  title: string;
  description: string;
  lang: string;
  /** ISO 8601: a date, or a time as the page gives it. */
  published?: string;
  authors: string[];
  /** The URL of the image that stands for the page. */
  image?: string;
  /** The main content, one block a line. */
  text: string;
  /** One entry for each distinct target, in document order. */
  links: Link[];
  forms: Form[];
  /** RSS and Atom feeds that the page announces. */
  feeds: string[];
  canonical?: string;
  /** A `<meta http-equiv="refresh">` that leads to another URL. */
  refresh?: { url: string; seconds: number };
  /** What it says of its own use, if anything. */
  signals?: Pick<Signals, "robotsMeta" | "tdmMeta">;
  noindex: boolean;
  nofollow: boolean;
}
