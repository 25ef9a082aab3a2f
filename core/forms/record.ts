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
}
