import { decode } from "@msgpack/msgpack";
import type { Judge, PageText } from "./contracts.ts";
import { type Contribution, contributionsOf, sigmoid } from "./logistic.ts";
import type { Bilstm } from "./relevance/bilstm.ts";
import { type Digest, digestOf, encodeDigest, vectorOf } from "./relevance/digest.ts";
import { CUES, type Reading } from "./relevance/features.ts";
import { occurrenceCounter, type Ontology, scoreOfCounts } from "./relevance/ontology.ts";
import { logitOf, partsOfLogit, type Scorer, verdictOf } from "./relevance/scoring.ts";
import { type PackedTable, Table } from "./table.ts";
import { termsOf } from "./text/terms.ts";

/** A page that scores at least this for some topic may well be promoted later. */
const BORDERLINE = 0.08;

/** What `Model.judge` encodes. */
export interface JudgeModel {
  rarity: PackedTable;
  /** The user's own terms, which a digest never leaves out. */
  typed: number[];
  topics: { cues: PackedTable; scorer: Scorer; ontology?: Ontology }[];
  bilstm: Bilstm;
}

export interface ExplainingJudge extends Judge {
  /**
   * For each topic, the parts of the page's score. They add up to its log-odds; for a topic with a relevance
   * limit they are its terms, and add up to the relevance.
   */
  explain(page: PageText): Contribution[][];
}

/** A judge from `Model.judge`. */
export function loadJudge(bytes: Uint8Array): ExplainingJudge {
  const { bilstm, ...model } = decode(bytes) as JudgeModel;
  const rarity = new Table(model.rarity), typed = new Set(model.typed);
  const topics = model.topics.map(({ cues, scorer, ontology }) => (
    { table: new Table(cues), scorer, rule: ontology && { ontology, count: occurrenceCounter(ontology) } }
  ));
  const hasRules = topics.some(({ rule }) => rule);

  function read(page: PageText): { digest: Digest; readingBy(table: Table): Reading; allTerms: number[] } {
    const digest = digestOf(page, (term) => typed.has(term) ? Infinity : rarity.get(term, 1));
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
    judge(page) {
      const { digest, readingBy, allTerms } = read(page);
      const verdict = verdictOf(
        topics.map(({ table, scorer, rule }) =>
          rule ? scoreOfCounts(rule.ontology, rule.count(allTerms)) : sigmoid(logitOf(readingBy(table), scorer, bilstm))
        ),
      );
      const borderline = !verdict.topics.length &&
        verdict.scores.some((score, i) => score >= BORDERLINE && !topics[i].rule);
      return { ...verdict, borderline, digest: encodeDigest(digest) };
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
