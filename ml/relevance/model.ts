import { decode } from "@msgpack/msgpack";
import type { PageText, RelevanceModel } from "../contracts.ts";
import { type Contribution, contributionsOf, sigmoid } from "../math/logistic.ts";
import type { Bilstm } from "./bilstm.ts";
import { encodePageFeatures, featuresOfPage, type PageFeatures, vectorOf } from "./page_features.ts";
import { CUES, type Reading } from "./features.ts";
import { occurrenceCounter, type Ontology, scoreOfCounts } from "./ontology.ts";
import { logitOf, partsOfLogit, type Scorer, verdictOf } from "./scoring.ts";
import { type PackedTable, Table } from "../math/table.ts";
import { termsOf } from "../text/terms.ts";

/** A page that scores at least this for some topic may well be promoted later. */
const BORDERLINE = 0.08;

/** What `Model.judge` encodes. */
export interface EncodedModel {
  rarity: PackedTable;
  /** The user's own terms, which a digest never leaves out. */
  typed: number[];
  topics: { cues: PackedTable; scorer: Scorer; ontology?: Ontology }[];
  bilstm: Bilstm;
}

export interface ExplainingModel extends RelevanceModel {
  /**
   * For each topic, the parts of the page's score. They add up to its log-odds; for a topic with a relevance
   * limit they are its terms, and add up to the relevance.
   */
  explain(page: PageText): Contribution[][];
}

/** A judge from `Model.judge`. */
export function loadRelevanceModel(bytes: Uint8Array): ExplainingModel {
  const { bilstm, ...model } = decode(bytes) as EncodedModel;
  const rarity = new Table(model.rarity);
  const typed = new Set(model.typed);
  const topics = model.topics.map(({ cues, scorer, ontology }) => (
    { table: new Table(cues), scorer, rule: ontology && { ontology, count: occurrenceCounter(ontology) } }
  ));
  const hasRules = topics.some(({ rule }) => rule);

  function read(page: PageText): { digest: PageFeatures; readingBy(table: Table): Reading; allTerms: number[] } {
    const digest = featuresOfPage(page, (term) => typed.has(term) ? Infinity : rarity.get(term, 1));
    const vector = vectorOf(digest, (term) => rarity.get(term, 1));
    function readingBy(table: Table): Reading {
      const cues = new Float32Array(digest.terms.length * CUES);
      digest.terms.forEach((term, i) => {
        for (let cue = 0, row = table.find(term); row && cue < CUES; cue++) {
          cues[i * CUES + cue] = table.values[row + cue];
        }
      });
      return { digest, vector, cues };
    }
    return { digest, readingBy, allTerms: hasRules ? termsOf(`${page.title}\n${page.text}`) : [] };
  }

  return {
    classify(page) {
      const { digest, readingBy, allTerms } = read(page);
      const verdict = verdictOf(
        topics.map(({ table, scorer, rule }) =>
          rule ? scoreOfCounts(rule.ontology, rule.count(allTerms)) : sigmoid(logitOf(readingBy(table), scorer, bilstm))
        ),
      );
      const borderline = !verdict.topics.length &&
        verdict.scores.some((score, i) => score >= BORDERLINE && !topics[i].rule);
      return { ...verdict, borderline, digest: encodePageFeatures(digest) };
    },
    explain(page) {
      const { readingBy, allTerms } = read(page);
      return topics.map(({ table, scorer, rule }) => {
        if (!rule) return partsOfLogit(readingBy(table), scorer, bilstm);
        const { entries } = rule.ontology;
        return contributionsOf(
          entries.map(({ term }) => term),
          entries.map(({ weight }) => weight),
          rule.count(allTerms),
        );
      });
    },
  };
}
