import type { FoundForm } from "../../core/forms/found_form.ts";
import type { ResultPage } from "../../core/results/result_page.ts";
import type { Classification, RelevanceModel } from "../../ml/contracts.ts";
import { foundFormsOf } from "../../ml/forms/found_forms.ts";
import type { Rules } from "../messages.ts";
import type { Parsed } from "./parse.ts";

/** What the score step needs. */
export interface ScoreContext {
  rules: Rules;
  /** Undefined in a crawl without a topic. */
  relevanceModel: RelevanceModel | undefined;
}

/** A page with its scores. */
export interface Scored extends Parsed {
  classification: Classification;
  /** Whether the page says noindex, and the crawl obeys that. */
  noindex: boolean;
  searchForms: FoundForm[];
  /** Only for the answer to a query. */
  results?: ResultPage;
}

const UNCLASSIFIED: Classification = { scores: [], topics: [], borderline: false, digest: new Uint8Array() };

/** Scores a page and its searchable forms for each topic. */
export function score(parsed: Parsed, { rules, relevanceModel }: ScoreContext): Scored {
  const { page, url } = parsed;
  const noindex = rules.robotsTags && page.noindex;
  const classification = relevanceModel?.classify({ ...page, url }) ?? UNCLASSIFIED;
  return { ...parsed, classification, noindex, searchForms: noindex ? [] : foundFormsOf(page.forms, relevanceModel) };
}
