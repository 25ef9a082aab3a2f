// Figures and states as people read them.
import REASONS from "./reasons.json" with { type: "json" };

const formatter = (options) => new Intl.NumberFormat("en", options).format;

export const number = formatter({ maximumFractionDigits: 0 });
export const decimal = formatter({ maximumFractionDigits: 1 });
export const percent = formatter({ style: "percent" });

export function counted(count, noun) {
  return `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function bytes(count) {
  const units = ["B", "kB", "MB", "GB", "TB"];
  const unit = units.findLast((_, power) => count >= 1000 ** power) ?? "B";
  return `${decimal(count / 1000 ** units.indexOf(unit))} ${unit}`;
}

export function moment(iso) {
  return new Date(iso).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

export function clock(time) {
  return new Date(time).toLocaleTimeString(undefined, { hourCycle: "h23" });
}

export function sum(counts) {
  return Object.values(counts).reduce((total, count) => total + count, 0);
}

export function withoutScheme(url) {
  return url.replace(/^https?:\/\//, "");
}

/** A page's text mostly opens with its heading, which is already shown. */
export function linesAfterTitle(text, title) {
  const lines = text.split("\n");
  return lines.length > 1 && title.startsWith(lines[0]) ? lines.slice(1) : lines;
}

export function bestScore({ scores = {} }) {
  const all = Object.values(scores);
  return all.length ? percent(Math.max(...all)) : undefined;
}

export function reasonText(reason) {
  return capitalised(REASONS[reason] ?? reason);
}

export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function topicNames(crawl) {
  return crawl.options?.topics.map(({ name }) => name) ?? [];
}

const ENDINGS = {
  "budget": "The page budget is spent.",
  "exhausted": "No URL is left to fetch.",
  "stopped": "It was stopped.",
  "unreachable": "The hosts that are left give no robots.txt, and without one nothing may be fetched.",
  "paused": "The hosts that are left have asked for a long pause.",
  "no-agent": "No agent is within reach.",
};

/** One sentence on why a crawl is in its state. */
export function explanation({ state, readOnly, status }) {
  if (readOnly) return "Another Godwit process runs this crawl, so here it can only be read.";
  if (!status) return "Its file cannot be read.";
  if (state === "running") return "";
  if (state === "paused" && status.state !== "paused") return "It will go on where it left off.";
  if (state === "failed" && ["interrupted", "stopped"].includes(status.state)) return "It met an error.";
  if (state === "failed" && ["budget", "exhausted"].includes(status.state)) return "No page could be fetched.";
  return ENDINGS[status.state] ?? "";
}
