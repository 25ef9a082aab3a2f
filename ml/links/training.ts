// Every fetch tells how one link turned out. This turns those outcomes into one topic's part of the ranker.
import { fitLogistic } from "../math/logistic.ts";
import type { Corpus } from "../relevance/corpus.ts";
import { CUES } from "../relevance/features.ts";
import { mostTelling } from "../relevance/publishing.ts";
import type { Study } from "../relevance/study.ts";
import { packTable } from "../math/table.ts";
import type { Definition } from "../text/definitions.ts";
import type { Weights } from "../weights/shipped.ts";
import { isLookedUp, NAME_COLUMNS, TERM_COLUMNS, TermColumn } from "./features.ts";
import type { RankerModel } from "./ranker.ts";

/** How firmly the shipped weights hold against this crawl's outcomes, of which the newest count. */
const STIFFNESS = 2;
const MOST_OUTCOMES = 400;
const MOST_TERMS = 6000;

/** For each sign, how much better than usual the pages with it have scored, shrunk while they are few. */
function outcomesOf({ pages }: Corpus, topic: number, usual: number): Map<number, number> {
  const tallies = new Map<number, { gain: number; count: number }>();
  for (const { signs, standings } of pages) {
    for (const sign of signs) {
      let counters = tallies.get(sign);
      if (!counters) tallies.set(sign, counters = { gain: 0, count: 1 });
      counters.gain += standings[topic].score - usual;
      counters.count++;
    }
  }
  return new Map(tallies.entries().map(([sign, { gain, count }]) => [sign, gain / count]));
}

export function trainRanker(
  corpus: Corpus,
  topic: number,
  study: Study,
  definitions: [number, Definition][],
  prior: Weights["link"],
): RankerModel["topics"][number] {
  const standings = corpus.pages.map(({ standings }) => standings[topic]);
  const onTopic = standings.reduce((sum, { score }) => sum + score, 0);
  const outcomes = outcomesOf(corpus, topic, Math.min(0.5, onTopic / (standings.length + 1)));
  const rows = standings.flatMap(({ linkFeatures, score }) =>
    linkFeatures ? { features: linkFeatures, target: score } : []
  ).slice(-MOST_OUTCOMES);

  const telling = mostTelling(study.cues, MOST_TERMS).map((index) => corpus.terms[index]);
  const terms = [...new Set([...telling, ...outcomes.keys().filter((sign) => Math.abs(outcomes.get(sign)!) > 0.05)])];
  const indexes = terms.map((term) => corpus.indexes.get(term));
  const names = definitions.map(([, definition]) => {
    const { coverage, profile, related, typed, narrower } = study.fitOf(definition);
    const kinds = definition.senses[0]?.kinds ?? [];
    return [
      coverage,
      profile,
      related,
      typed,
      narrower,
      kinds.reduce((sum, kind) => sum + (outcomes.get(kind) ?? 0), 0) / (kinds.length + 1),
    ];
  });
  return {
    facets: study.scale.facets,
    terms: packTable(terms, TERM_COLUMNS, (row, column) => {
      if (column === TermColumn.Outcome) return outcomes.get(terms[row]) ?? 0;
      const index = indexes[row];
      return index === undefined ? 0 : study.cues[index * CUES + column];
    }),
    names: packTable(definitions.map(([name]) => name), NAME_COLUMNS, (row, column) => names[row][column]),
    weights: {
      vocabulary: fitLogistic(rows, prior.vocabulary, STIFFNESS),
      definitions: fitLogistic(rows.filter(({ features }) => isLookedUp(features)), prior.definitions, STIFFNESS),
    },
    onTopic,
    offTopic: standings.length - onTopic,
  };
}
