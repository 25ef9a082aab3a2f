// The relevance model as agents run it: page text → `PageFeatures` → a score for each topic.
import type { PageText, RelevanceModel } from "../contracts.ts";
import { type Contribution, contributionsOf, sigmoid } from "../math/logistic.ts";
import { Table } from "../math/table.ts";
import { phraseTermsOf } from "../text/terms.ts";
import { decodeRelevanceModel } from "./encoded_model.ts";
import { type ScoringInput, TERM_FEATURE_COUNT } from "./features.ts";
import { occurrenceCounter, scoreOfCounts } from "./ontology.ts";
import { encodePageFeatures, featuresOfPage, type PageFeatures, vectorOf } from "./page_features.ts";
import { explainLogit, logitOf, verdictOf } from "./scoring.ts";

/** An off-topic page that scores at least this for some topic may be found relevant by a later model. */
const BORDERLINE = 0.08;

/** A relevance model that can also say why a page scores as it does. */
export interface ExplainingModel extends RelevanceModel {
  /**
   * For each topic, the parts of the page's score. They add up to its log-odds. For a topic with a relevance
   * limit they are its terms, and add up to the relevance.
   */
  explain(page: PageText): Contribution[][];
}

/** What is computed once for a page, and used for every topic. */
interface AnalysedPage {
  features: PageFeatures;
  vector: Float32Array;
  /** Every term of the page in order, if some topic has a relevance limit. */
  allTerms: number[];
}

/** Looks up each of the page's terms in one topic's table. */
function scoringInputOf({ features, vector }: AnalysedPage, table: Table): ScoringInput {
  const termFeatures = new Float32Array(features.terms.length * TERM_FEATURE_COUNT);
  features.terms.forEach((term, i) => {
    for (let column = 0, row = table.find(term); row && column < TERM_FEATURE_COUNT; column++) {
      termFeatures[i * TERM_FEATURE_COUNT + column] = table.values[row + column];
    }
  });
  return { features, vector, termFeatures };
}

/** Loads the model from the bytes of `Model.relevanceModel`. */
export function loadRelevanceModel(bytes: Uint8Array): ExplainingModel {
  const { bilstm, ...parameters } = decodeRelevanceModel(bytes);
  const idf = new Table(parameters.idf);
  const queryTerms = new Set(parameters.queryTerms);
  const topics = parameters.topics.map(({ termFeatures, scorer, ontology }) => (
    { table: new Table(termFeatures), scorer, rule: ontology && { ontology, count: occurrenceCounter(ontology) } }
  ));
  const hasRules = topics.some(({ rule }) => rule);

  function analyse(page: PageText): AnalysedPage {
    const features = featuresOfPage(page, (term) => queryTerms.has(term) ? Infinity : idf.get(term, 1));
    const vector = vectorOf(features, (term) => idf.get(term, 1));
    return { features, vector, allTerms: hasRules ? phraseTermsOf(`${page.title}\n${page.text}`) : [] };
  }

  return {
    classify(page) {
      const analysed = analyse(page);
      const verdict = verdictOf(topics.map(({ table, scorer, rule }) => {
        if (rule) return scoreOfCounts(rule.ontology, rule.count(analysed.allTerms));
        return sigmoid(logitOf(scoringInputOf(analysed, table), scorer, bilstm));
      }));
      const borderline = !verdict.topics.length &&
        verdict.scores.some((score, i) => score >= BORDERLINE && !topics[i].rule);
      return { ...verdict, borderline, digest: encodePageFeatures(analysed.features) };
    },
    explain(page) {
      const analysed = analyse(page);
      return topics.map(({ table, scorer, rule }) => {
        if (!rule) return explainLogit(scoringInputOf(analysed, table), scorer, bilstm);
        const { entries } = rule.ontology;
        const counts = rule.count(analysed.allTerms);
        return contributionsOf(entries.map(({ term }) => term), entries.map(({ weight }) => weight), counts);
      });
    },
  };
}
