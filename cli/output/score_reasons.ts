// Why a page or a link got its score, in words.
import type { Contribution } from "../../ml/math/logistic.ts";
import { columns } from "./format.ts";
import type { Section } from "./inspection.ts";
import type { LinkRank, TopicScore } from "../../service/inspect/scorer.ts";

const PRIORITIES: Record<LinkRank["strategy"], string> = {
  "learned": "the log-odds that the link leads to a relevant page, plus a gain for a little-tried host",
  "best-first": "the score of the best page that links here",
  "shark": "half inherited from the pages above, half from the anchor and the words around it",
  "pagerank": "its PageRank among the links seen, where the mean is 1",
  "hits": "its authority among the links seen, where the mean is 1",
  "breadth-first": "the nearer to a seed, the higher",
  "form hunt": "by the promise of its site, and of the link within that site",
};

/** A link's priority as text. */
export function priorityOf({ priority }: LinkRank): string {
  return priority === null ? "given up" : priority.toFixed(2);
}

/** A link's priority, with up to `most` reasons. */
export function describeRank(rank: LinkRank, most: number): string[] {
  if (rank.priority === null) {
    return [`  Given up for now (${rank.strategy}): the pages that led to it were off topic.`];
  }
  const forTopic = rank.topic === undefined ? "" : ` for "${rank.topic}"`;
  return [
    `  Priority ${priorityOf(rank)}${forTopic} (${rank.strategy}): ${PRIORITIES[rank.strategy]}.`,
    ...tableOf(rank.reasons, most),
  ];
}

/** A page's score for a topic, with up to `most` words and reasons. */
export function describeScore({ topic, score, belongs, words, limit, reasons }: TopicScore, most: number): Section {
  const sum = sumOf(reasons);
  const counts = Object.entries(words).sort(([, a], [, b]) => b - a).slice(0, most);
  return [
    `${belongs ? "On" : "Off"} the topic "${topic}", with a score of ${score.toFixed(2)}`,
    `  Its words in the page: ${counts.map(([word, count]) => `${word} ×${count}`).join(", ")}`,
    limit === undefined
      ? `  The reasons add up to log-odds of ${signed(sum)}; a page belongs from 0.`
      : `  Weight × occurrences adds up to ${sum.toFixed(2)}; a page belongs from ${limit}.`,
    ...tableOf(reasons, most),
  ];
}

/** Gives, on one line, the three reasons in which a rank differs most from the mean of `all`. */
export function contrastWith(all: LinkRank[]): (rank: LinkRank) => string {
  const means = Map.groupBy(all.flatMap(({ reasons }) => reasons), ({ feature }) => feature).entries()
    .map(([feature, reasons]) => ({ feature, mean: sumOf(reasons) / all.length })).toArray();
  return ({ reasons }) =>
    means.map(({ feature, mean }) => ({ feature, gap: sumOf(reasons.filter((one) => one.feature === feature)) - mean }))
      .filter(({ gap }) => Math.abs(gap) >= 0.005).sort((a, b) => Math.abs(b.gap) - Math.abs(a.gap)).slice(0, 3)
      .map(({ feature, gap }) => `${signed(gap)} ${feature}`).join("   ");
}

function tableOf(reasons: Contribution[], most: number): string[] {
  const rows = reasons.slice(0, most).map((
    { feature, value, weight, contribution },
  ) => [signed(contribution), feature, `${value.toFixed(2)} × ${weight.toFixed(2)}`]);
  if (reasons.length > most) rows.push([signed(sumOf(reasons.slice(most))), `${reasons.length - most} more`, ""]);
  return columns(rows, "rl").map((line) => `  ${line}`);
}

function sumOf(reasons: Contribution[]): number {
  return reasons.reduce((sum, { contribution }) => sum + contribution, 0);
}

function signed(value: number): string {
  return `${value < 0 ? "" : "+"}${value.toFixed(2)}`;
}
