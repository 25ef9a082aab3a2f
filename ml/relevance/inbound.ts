// What the links that lead to a page say about it: their anchor, their labels and the name of their list.
import { ANCHOR_TERMS, Field, FLAG_BITS, LABEL_TERMS, unpackEvidence, URL_TERMS } from "../links/evidence.ts";
import { TextMatch, type TopicTerms } from "../links/text_match.ts";
import { TermFeature } from "./features.ts";

/** The names of the values that `inboundFeatures` gives. */
export const INBOUND_FEATURES = [
  ...["has links to it", "anchor typed", "anchor holds a typed facet", "anchor related", "URL typed"],
  ...["labels typed", "labels hold a typed facet", "labels related", "list length"],
  ...["list name typed", "list name holds a typed facet", "list name related", "list name all related"],
];

const match = new TextMatch();

/** A page's values of `INBOUND_FEATURES`. */
export function inboundFeatures(url: string, stored: Uint8Array | undefined, topic: TopicTerms): number[] {
  const evidence = unpackEvidence(url, stored);
  const items = evidence[Field.Flags] >>> FLAG_BITS;
  match.read(evidence, Field.Anchor, ANCHOR_TERMS, topic);
  const features = [stored ? 1 : 0, match.coverage, match.facet, match.mostRelated];
  features.push(match.read(evidence, Field.Url, URL_TERMS, topic).coverage);
  match.read(evidence, Field.Labels, LABEL_TERMS, topic);
  features.push(match.coverage, match.facet, match.mostRelated, Math.log1p(items) / 4);
  match.read(evidence, Field.Name, LABEL_TERMS, topic);
  const name = [match.coverage, match.facet, match.mostRelated, match.means[TermFeature.Related]];
  return features.concat(name.map((value) => value * items / (items + 2)));
}
