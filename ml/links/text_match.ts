// How a short text, such as an anchor or a label, matches a topic.
import type { Table } from "../math/table.ts";
import { TermFeature } from "../relevance/features.ts";

/** A topic's table of terms has a column for each `TermFeature`, and then the outcomes of links with the term. */
export const OUTCOME_COLUMN = 5;
/** The number of columns in a topic's table of terms. */
export const TERM_COLUMNS = 6;

/** A topic's terms and query. */
export interface TopicTerms {
  terms: Table;
  /** As in `TopicStats`. */
  facets: number[][];
  queryWeight: number;
}

/** No short text is expected to hold more of a long query than this. */
const MAX_QUERY_WEIGHT = 3;

/** The match of one text. It is reused, since every link needs several. */
export class TextMatch {
  /** The share of the query that the text holds. */
  coverage = 0;
  /** The same for the facet where that is highest. A part of a facet counts for little. */
  facet = 0;
  /** The highest `Related` of any term. */
  mostRelated = 0;
  /** The mean of each column of the table. */
  readonly means = new Float64Array(TERM_COLUMNS);

  /** Reads the terms of one field of a URL's evidence. */
  read(evidence: Uint32Array, start: number, size: number, topic: TopicTerms): this {
    const { means } = this;
    const { values } = topic.terms;
    let count = 0;
    let covered = 0;
    this.mostRelated = 0;
    for (let column = 0; column < TERM_COLUMNS; column++) means[column] = 0;
    for (; count < size && evidence[start + count]; count++) {
      const term = evidence[start + count];
      const row = topic.terms.find(term);
      if (!row) continue;
      for (let column = 0; column < TERM_COLUMNS; column++) means[column] += values[row + column];
      if (values[row + TermFeature.Query] && evidence.indexOf(term, start) === start + count) {
        covered += values[row + TermFeature.Query];
      }
      this.mostRelated = Math.max(this.mostRelated, values[row + TermFeature.Related]);
    }
    for (let column = 0; count > 1 && column < TERM_COLUMNS; column++) means[column] /= count;
    this.coverage = covered && Math.min(1, covered / Math.min(topic.queryWeight, MAX_QUERY_WEIGHT));
    this.facet = covered && facetCoverage(evidence.subarray(start, start + count), topic);
    return this;
  }
}

function facetCoverage(text: Uint32Array, { facets, terms }: TopicTerms): number {
  let best = 0;
  for (const facet of facets) {
    let all = 1e-9;
    let covered = 0;
    for (const term of facet) {
      const weight = terms.get(term, 0);
      all += weight;
      if (text.includes(term)) covered += weight;
    }
    best = Math.max(best, (covered / all) ** 2 * Math.min(1, covered));
  }
  return best;
}
