import { ON_TOPIC, type Topic } from "../../core/config/topic.ts";
import type { PageText } from "../../ml/contracts.ts";
import { pageReasons } from "../../ml/explain/page_reasons.ts";
import { type Reason, sumOf } from "../../ml/explain/reasons.ts";
import { ruleReasons } from "../../ml/explain/rule_reasons.ts";
import { type Contribution, sigmoid } from "../../ml/math/logistic.ts";
import { ontologyOf } from "../../ml/relevance/ontology.ts";
import type { TopicModel } from "../../ml/relevance/topic_model.ts";
import { topicWordsIn } from "./topic_words.ts";

/** A page's score for one topic, and the reasons for it. */
export interface TopicScore {
  topic: string;
  score: number;
  belongs: boolean;
  /** `user` is a label, or a library's scorer. Such a score has no reasons. */
  givenBy: "model" | "limit" | "user";
  /** Occurrences of the topic's own words. */
  words: Record<string, number>;
  /** With a limit the reasons add up to the page's relevance, and else to the log-odds of its score. */
  limit?: number;
  /** By feature, or by term. */
  reasons: Contribution[];
  /** The same sum in sentences. */
  why: Reason[];
}

/** What is known of a page for one topic. */
export interface Findings {
  model: TopicModel;
  /** The page's index in the model's corpus. */
  index: number;
  /** An agent's score of the page as it is now. Under a limit it is final. */
  firstScore: number;
  label?: boolean;
  /** The crawl's verdict. `isFirst` says that the classifier has not read the page. */
  stored?: { score: number; belongs: boolean; isFirst: boolean };
}

type Account = Pick<TopicScore, "score" | "givenBy" | "reasons" | "why">;

/** Scores are stored with four decimals. */
const ROUNDING = 5e-5;

/** The one score of a page: the crawl's if it has one, since that is what it exports, and else the model's. */
export function topicScoreOf(topic: Topic, page: PageText, findings: Findings): TopicScore {
  const { name, limit, tolerance } = topic;
  const { score, ...account } = accountOf(topic, page, findings);
  return {
    topic: name,
    score,
    belongs: findings.stored?.belongs ?? score >= ON_TOPIC,
    words: topicWordsIn(page, topic),
    limit: limit && limit - tolerance,
    ...account,
  };
}

function accountOf(topic: Topic, page: PageText, findings: Findings): Account {
  const { label, stored, firstScore } = findings;
  if (label !== undefined) return { score: stored?.score ?? Number(label), givenBy: "user", reasons: [], why: [] };
  const ontology = ontologyOf(topic);
  if (!ontology) return accountOfModel(findings);
  const reasons = ruleReasons(ontology, page);
  const why = reasons.map(({ feature, value, weight, contribution }): Reason => (
    { text: `"${feature}": ${value} × ${weight}`, contribution, kind: "evidence" }
  ));
  const account: Account = { score: stored?.score ?? firstScore, givenBy: "limit", reasons, why };
  if (Math.abs(account.score - firstScore) <= ROUNDING) return account;
  const relevance = ontology.threshold * oddsOf(account.score);
  return withRest(account, relevance, "The crawl counted the terms in another version of the page");
}

function accountOfModel({ model, index, stored }: Findings): Account {
  const { features, reasons } = pageReasons(model, index);
  const score = sigmoid(sumOf(features));
  const account: Account = { score: stored?.score ?? score, givenBy: "model", reasons: features, why: reasons };
  if (Math.abs(account.score - score) <= ROUNDING) return account;
  const text = stored!.isFirst
    ? "The crawl has yet to judge it with its neighbours"
    : "The model has changed since the crawl scored it";
  return withRest(account, Math.log(oddsOf(account.score)), text);
}

function oddsOf(score: number): number {
  const bounded = Math.min(Math.max(score, ROUNDING), 1 - ROUNDING);
  return bounded / (1 - bounded);
}

/** Adds one more reason, so that all add up to `total`. */
function withRest({ reasons, why, ...account }: Account, total: number, text: string): Account {
  const contribution = total - sumOf(reasons);
  return {
    ...account,
    reasons: [...reasons, { feature: "stored score", value: 1, weight: contribution, contribution }],
    why: [...why, { text, contribution, kind: "rest" }],
  };
}
