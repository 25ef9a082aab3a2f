import type { Field } from "../html/page.ts";
import type { FoundForm } from "./found_form.ts";

/** One searchable form, as users get it. */
export interface SearchFormRecord {
  /** The first page on which it was seen. */
  page: string;
  title: string;
  site: string;
  region: string;
  type: FoundForm["type"];
  action: string;
  method: string;
  /** RFC 6570. Only a GET form has one. */
  template: string | null;
  fields: Field[];
  topics: string[];
  /** From 0 to 1: how surely this is a search form on the topic. A search box counts for less than a database. */
  score: number;
  /** The distinct results that queries through it have given. */
  records: number;
  /** Why it gets no further query, in a crawl that sends forms. */
  closed: string | null;
}

/** One query through a form, with all its pages. */
export interface QueryRecord {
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
