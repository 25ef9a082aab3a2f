// The inputs of the relevance model: a page's own text, and what only the classifier knows about the page.
import { KIND_FEATURES } from "../layout/page_kinds.ts";
import { type DefinitionMatch, TEXT_FEATURES } from "./features.ts";
import { INBOUND_FEATURES } from "./inbound.ts";
import { MEANING_FEATURES } from "./meaning.ts";
import { NEIGHBOUR_FEATURES } from "./neighbours.ts";

/** The features that need more than the page itself. Each group may be missing, and then is all zeros. */
export interface PageContext {
  /** How well WordNet's definition of the title matches the topic. */
  definition?: DefinitionMatch;
  inbound?: number[];
  firstScores?: number[];
  neighbours?: number[];
  meaning?: number[];
  kind?: number[];
}

const DEFINITION_FEATURES = [
  ...["definition looked up", "definition known", "definition related", "definition profile", "definition typed"],
  "definition narrower",
];
const FIRST_SCORE_FEATURES = [
  ...["has neighbours", "pages seen", "best first scores", "mean first score", "first score, relative"],
  ...["spread score", "spread score, from the top", "spread score, relative"],
];

/** The names of the relevance model's features. They are keys in weights/learning.json. */
export const RELEVANCE_FEATURES = [
  ...TEXT_FEATURES,
  ...DEFINITION_FEATURES,
  ...INBOUND_FEATURES,
  ...FIRST_SCORE_FEATURES,
  ...NEIGHBOUR_FEATURES,
  ...MEANING_FEATURES,
  ...KIND_FEATURES,
];

/** A page's values of `RELEVANCE_FEATURES`, from those of `TEXT_FEATURES`. An agent has no context. */
export function relevanceFeatures(text: number[], context: PageContext = {}): number[] {
  const { definition: match, inbound, firstScores, neighbours, meaning, kind } = context;
  const definition = match && [1, match.coverage, match.related, match.profile, match.queryWeight, match.narrower];
  const orZeros = (values: number[] | undefined, names: string[]): number[] => values ?? names.map(() => 0);
  return text.concat(
    orZeros(definition, DEFINITION_FEATURES),
    orZeros(inbound, INBOUND_FEATURES),
    orZeros(firstScores, FIRST_SCORE_FEATURES),
    orZeros(neighbours, NEIGHBOUR_FEATURES),
    orZeros(meaning, MEANING_FEATURES),
    orZeros(kind, KIND_FEATURES),
  );
}
