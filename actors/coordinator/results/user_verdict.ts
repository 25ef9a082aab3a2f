import { JobError } from "../../../core/errors.ts";
import type { Verdict } from "../../../ml/contracts.ts";
import { verdictOf } from "../../../ml/relevance/scoring.ts";
import type { ValidPage } from "./validate.ts";
import type { Ledger } from "../ledger.ts";

/** Lets the user's label, or else the user's scorer, overrule the agent's judge. */
export function withUserVerdict(page: ValidPage, ledger: Ledger, hadContent: boolean): ValidPage {
  const { summary, details } = page;
  const { plan, store, keepsAll, config: { scorer } } = ledger;
  const label = plan.topics.length ? store.starts.labelOf(summary.url) : undefined;
  if (label) return { ...page, summary: { ...summary, ...verdictOfLabel(label, plan.topics.length) } };
  if (!scorer || !details) return page;

  const text = { url: summary.url, title: summary.title, description: details.description, text: details.text };
  const scores = plan.topics.map(({ name }) => scorer(text, name));
  const wrong = scores.findIndex((score) => !(typeof score === "number" && score >= 0 && score <= 1));
  if (wrong >= 0) {
    throw new JobError(`The scorer gave ${scores[wrong]} for ${summary.url}. It must give a number from 0 to 1.`);
  }
  const { topics } = verdictOf(scores);
  return {
    ...page,
    summary: { ...summary, scores, topics },
    details: topics.length || keepsAll || hadContent ? details : undefined,
  };
}

export function verdictOfLabel(label: number[], topicCount: number): Verdict {
  return { topics: label, scores: Array.from({ length: topicCount }, (_, topic) => Number(label.includes(topic))) };
}
