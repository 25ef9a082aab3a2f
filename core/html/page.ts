import { z } from "zod";

export interface Link {
  /** Normalised. */
  url: string;
  anchor: string;
  /** The words on either side of the anchor. */
  context: string;
  /** Whether it stands in the main content, and not in a menu or footer. */
  inContent: boolean;
  nofollow: boolean;
}

export const fieldSchema = z.object({
  name: z.string(),
  /** The input's type, or `select`, `textarea` or `button`. */
  type: z.string(),
  label: z.string(),
  value: z.string(),
  options: z.array(z.object({ value: z.string(), label: z.string() })).optional(),
});

export type Field = z.infer<typeof fieldSchema>;

export interface Form {
  /** Absolute. */
  action: string;
  method: "get" | "post" | "dialog";
  fields: Field[];
  /** What else tells the form's purpose. */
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

/** What one pass over a page's HTML finds. */
export interface ParsedPage {
  title: string;
  description: string;
  lang: string;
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
  noindex: boolean;
  nofollow: boolean;
}
