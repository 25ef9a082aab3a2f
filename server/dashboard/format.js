// Figures and states as people read them.
// @ts-types="../../core/fetch_error.ts"
import { REASONS } from "./reasons.js";

/** @import { Crawl, PageCard, Status } from "./types.ts" */

/** @param {Intl.NumberFormatOptions} options */
const formatter = (options) => new Intl.NumberFormat("en", options).format;

/** A whole number, with thousands separators. */
export const number = formatter({ maximumFractionDigits: 0 });
/** A number with at most one decimal. */
export const decimal = formatter({ maximumFractionDigits: 1 });
/** A share as a whole percentage. */
export const percent = formatter({ style: "percent" });

/**
 * Such as "1 page" or "2 pages".
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${number(count)} ${count === 1 ? noun : `${noun.replace(/(?<=[^aeiou])y$/, "ie")}s`}`;
}

/**
 * A size in the largest unit that fits.
 * @param {number} count
 */
export function bytes(count) {
  const units = ["B", "kB", "MB", "GB", "TB"];
  const unit = units.findLast((_, power) => count >= 1000 ** power) ?? "B";
  return `${decimal(count / 1000 ** units.indexOf(unit))} ${unit}`;
}

/**
 * The local date and time.
 * @param {string} iso
 */
export function moment(iso) {
  return new Date(iso).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

/**
 * Seconds in the largest unit that divides them, such as "6h", which the API also reads.
 * @param {number} seconds
 */
export function interval(seconds) {
  const units = Object.entries({ d: 86_400, h: 3600, min: 60 });
  const [unit, size] = units.find(([, size]) => seconds % size === 0) ?? ["s", 1];
  return `${seconds / size}${unit}`;
}

/**
 * The local time of day.
 * @param {string | number} time
 */
export function clock(time) {
  return new Date(time).toLocaleTimeString(undefined, { hourCycle: "h23" });
}

/**
 * The sum of an object's values.
 * @param {Record<string, number>} counts
 */
export function sum(counts) {
  return Object.values(counts).reduce((total, count) => total + count, 0);
}

/**
 * A URL without its `http://` or `https://`.
 * @param {string} url
 */
export function withoutScheme(url) {
  return url.replace(/^https?:\/\//, "");
}

/**
 * The lines of a page's text, without a first one that repeats the title.
 * @param {string} text
 * @param {string} title
 */
export function linesAfterTitle(text, title) {
  const lines = text.split("\n");
  return lines.length > 1 && title.startsWith(lines[0]) ? lines.slice(1) : lines;
}

/**
 * A page's highest topic score as a percentage, if it has any.
 * @param {Partial<PageCard>} page
 */
export function bestScore({ scores = {} }) {
  const all = Object.values(scores);
  return all.length ? percent(Math.max(...all)) : undefined;
}

/**
 * Why a URL failed or was skipped, in words.
 * @param {string} reason
 */
export function reasonText(reason) {
  return capitalised(/** @type {Record<string, string>} */ (REASONS)[reason] ?? reason);
}

/**
 * The text with a capital first letter.
 * @param {string} text
 */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * The names of a crawl's topics.
 * @param {Crawl} crawl
 */
export function topicNames(crawl) {
  return crawl.options?.topics?.map(({ name }) => name) ?? [];
}

/** @type {Partial<Record<Status["state"], string>>} */
const ENDINGS = {
  "budget": "The page budget is spent.",
  "exhausted": "No URL is left to fetch.",
  "stopped": "It was stopped.",
  "unreachable": "The hosts that are left give no robots.txt, and without one nothing may be fetched.",
  "paused": "The hosts that are left have asked for a long pause.",
  "no-agent": "No agent is within reach.",
};

/**
 * Such as "8 min 20 s left".
 * @param {number} seconds
 */
export function timeLeft(seconds) {
  const minutes = Math.floor(seconds / 60);
  if (minutes >= 60) return `${Math.floor(minutes / 60)} h ${minutes % 60} min left`;
  return `${minutes ? `${minutes} min ` : ""}${seconds % 60} s left`;
}

/**
 * What a crawl waits for, if no page has come lately.
 * @param {Status | null} status
 */
function waitsOfIdle(status) {
  return status?.pagesPerSecond === 0 ? status.waits : [];
}

/**
 * What a crawl's badge shows.
 * @param {Crawl} crawl
 */
export function badgeOf({ state, activity, status }) {
  return { state, activity: waitsOfIdle(status).length ? "waiting" : activity };
}

/**
 * One sentence on why a crawl is in its state.
 * @param {Crawl} crawl
 */
export function explanation({ state, readOnly, status }) {
  const waits = waitsOfIdle(status);
  // The crawl's own delay is the one wait that the user can end.
  const wait = waits.find(({ cause }) => cause === "delay") ?? waits[0];
  if (wait) {
    return `Waiting for ${wait.host}: ${wait.detail}${wait.secondsLeft ? `; ${timeLeft(wait.secondsLeft)}` : ""}.`;
  }
  if (readOnly) return "Another Godwit process runs this crawl, so here it can only be read.";
  if (!status) return "Its file cannot be read.";
  if (state === "running") return "";
  if (state === "paused" && status.state !== "paused") return "It will go on where it left off.";
  if (state === "failed" && ["interrupted", "stopped"].includes(status.state)) return "It met an error.";
  if (state === "failed" && status.state !== "no-agent") return "";
  if (status.state === "unreachable" && !status.queued) {
    const down = status.failed["site-down"];
    return `${ENDINGS.exhausted}${down ? ` ${counted(down, "seed")} could not be reached: see Failures.` : ""}`;
  }
  return ENDINGS[status.state] ?? "";
}
