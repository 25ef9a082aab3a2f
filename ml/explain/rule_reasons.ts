import type { PageText } from "../contracts.ts";
import { type Contribution, contributionsOf } from "../math/logistic.ts";
import { occurrenceCounter, type Ontology } from "../relevance/ontology.ts";
import { phraseTermsOf } from "../text/terms.ts";

/** For a topic with a relevance limit, each term's weight × occurrences. They add up to the page's relevance. */
export function ruleReasons(ontology: Ontology, { title, text }: PageText): Contribution[] {
  const { entries } = ontology;
  const counts = occurrenceCounter(ontology)(phraseTermsOf(`${title}\n${text}`));
  return contributionsOf(entries.map(({ term }) => term), entries.map(({ weight }) => weight), counts);
}
