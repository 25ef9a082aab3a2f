// Why a page or a link got its score, in words.
import type { Reason } from "../../ml/explain/reasons.ts";
import { columns, counted } from "./format.ts";
import type { Section } from "./inspection.ts";
import type { LinkRank } from "../../service/inspect/link_ranks.ts";
import type { TopicScore } from "../../service/inspect/topic_score.ts";

/** A smaller contribution is too slight for its sentence to be true of the page. */
const NOTABLE = 0.1;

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
    ...tableOf(rank.why, most),
  ];
}

/** A page's score for a topic, with up to `most` words and reasons. */
export function describeScore(
  { topic, score, belongs, givenBy, words, limit, why }: TopicScore,
  most: number,
): Section {
  const counts = Object.entries(words).sort(([, a], [, b]) => b - a).slice(0, most);
  const basis = {
    model: `The reasons add up to the score's log-odds, ${signed(sumOf(why))}; a page belongs from 0.`,
    limit: `Occurrences × weight add up to ${sumOf(why).toFixed(2)}; a page belongs from ${limit}.`,
    user: "Your label or your scorer gave this verdict.",
  }[givenBy];
  return [
    `${belongs ? "On" : "Off"} the topic "${topic}", with a score of ${score.toFixed(2)}`,
    `  Its words in the page: ${counts.map(([word, count]) => `${word} ×${count}`).join(", ")}`,
    `  ${basis}`,
    ...tableOf(why, most, givenBy === "limit" ? 0 : NOTABLE),
  ];
}

/** Up to `most` reasons that set a link apart from the others of its page, a line each. */
export function mainReasonsOf({ why }: LinkRank, most: number): string[] {
  return notableOf(why, NOTABLE).slice(0, most).map(({ text, contribution }) => `${signed(contribution)}  ${text}`);
}

function notableOf(reasons: Reason[], least: number): Reason[] {
  return reasons.filter(({ kind, contribution }) => kind === "evidence" && Math.abs(contribution) >= least);
}

function tableOf(reasons: Reason[], most: number, least: number = NOTABLE): string[] {
  const shown = notableOf(reasons, least).slice(0, most);
  const last = reasons.filter(({ kind, contribution }) =>
    kind === "start" || (kind === "rest" && Math.abs(contribution) >= least)
  );
  const smaller = reasons.filter((reason) => !shown.includes(reason) && !last.includes(reason));
  const rows = [
    ...shown,
    ...smaller.length ? [{ text: counted(smaller.length, "smaller reason"), contribution: sumOf(smaller) }] : [],
    ...last,
  ];
  return columns(rows.map(({ text, contribution }) => [signed(contribution), text]), "rl").map((line) => `  ${line}`);
}

/** Not the one in ml/explain, since `--help` loads this file and must load no model. */
function sumOf(reasons: Reason[]): number {
  return reasons.reduce((sum, { contribution }) => sum + contribution, 0);
}

function signed(value: number): string {
  return `${value < 0 ? "" : "+"}${value.toFixed(2)}`;
}
