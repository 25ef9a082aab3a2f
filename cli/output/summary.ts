import { adviceFor } from "../../core/advice.ts";
import { type Reason, REASONS } from "../../core/fetch_error.ts";
import type { Ending, Status } from "../../core/store/status.ts";
import { describeFailingSite } from "../../service/describe_failure.ts";
import { bytes, counted, elapsed, number, percent, table, total } from "./format.ts";
import { commandLine, dirFlag, printable } from "./terminal.ts";

interface Run {
  ending: Ending;
  status: Status;
  dir: string;
  seconds: number;
  isDemo: boolean;
}

type Row = [string, string];

const SITES_SHOWN = 5;

/** Why a crawl is not running, as the rest of a sentence. */
export function whyStopped({ state, maxPages }: Status): string {
  return {
    "running": "it is running",
    "budget": `the budget of ${counted(maxPages, "page")} is spent`,
    "exhausted": "no URL is left to fetch",
    "stopped": "it was asked to stop",
    "interrupted": "it was killed, or met an error",
    "unreachable": "the hosts that are left give no robots.txt, and without one nothing may be fetched",
    "paused": "the hosts that are left have asked for a long pause",
    "no-agent": "no agent is within reach",
  }[state];
}

/** What a crawl has fetched, kept and left out. */
export function countRows(status: Status): Row[] {
  const { pages, relevant, harvestRate, topics, kept, duplicates, noindex, promoted, queued } = status;
  const rows: Row[] = [[
    "Fetched",
    `${counted(pages, "page")} from ${counted(status.hosts, "host")}, ${bytes(status.bytes.downloaded)}`,
  ]];
  if (harvestRate !== null) {
    rows.push(["Relevant", `${counted(relevant, "page")}, a harvest rate of ${percent(harvestRate)}`]);
  }
  if (Object.keys(topics).length > 1) {
    rows.push(...Object.entries(topics).map(([name, count]): Row => ["", `${number(count)} on ${name}`]));
  }
  rows.push(["Kept", counted(kept, "page") + (duplicates ? `, with ${number(duplicates)} marked as duplicates` : "")]);
  if (noindex) rows.push(["", `not ${number(noindex)} marked noindex`]);
  if (promoted) {
    rows.push(["", `not ${number(promoted)} that proved relevant only later; a higher --max-pages fetches them`]);
  }
  rows.push(...reservedRows(status));
  if (status.rendered) rows.push(["Rendered", counted(status.rendered, "page")]);
  if (status.shells) {
    rows.push(["Shells", `${counted(status.shells, "page")} that scripts would fill; --render auto reads them`]);
  }
  if (status.goal === "forms" || status.forms) {
    rows.push([
      "Forms",
      `${number(status.forms)} searchable, on ${number(status.sitesWithForms)} of ${counted(status.sites, "site")}`,
    ]);
  }
  if (status.queries) {
    rows.push(["Queries", `${number(status.queries)}, which gave ${counted(status.records, "record")}`]);
  }
  if (status.revisits) {
    const { revisits, changes, gone } = status;
    rows.push([
      "Revisits",
      `${number(revisits)}, which found ${counted(changes.significant, "significant change")}; ${number(gone)} gone`,
    ]);
  }
  rows.push(...failingSiteLines(status).map((line, index): Row => [index ? "" : "Sites", line]));
  rows.push(...byReason("Failed", status.failed), ...byReason("Skipped", status.skipped));
  if (queued) rows.push(["Queued", counted(queued, "URL")]);
  return rows;
}

/** A line for each of the first few sites that are failing. */
export function failingSiteLines({ failingSites }: Status): string[] {
  const lines = failingSites.slice(0, SITES_SHOWN).map((site) => printable(describeFailingSite(site)));
  return failingSites.length > SITES_SHOWN ? [...lines, "more sites are failing; status --json lists them"] : lines;
}

/** What `crawl` prints at its end: why it stopped, its counts, and commands to try next. */
export function summaryOf(run: Run): string {
  const { ending, status, seconds } = run;
  const lines = [
    `\nStopped after ${elapsed(seconds)}: ${whyStopped(status)}.`,
    ...ending.obstacles.map((line) => `  ${line}`),
  ];
  lines.push("", table(countRows(status)));
  const advice = adviceFor(status);
  if (advice) lines.push("", status.pages ? `warning: ${advice}` : advice);
  const steps = nextSteps(run);
  return [...lines, ...steps.length ? ["", "Next:", ...steps.map((step) => `  ${step}`)] : []].join("\n");
}

function reservedRows({ reserved }: Status): Row[] {
  return Object.entries(reserved).filter(([, count]) => count).map(([use, count], index) => [
    index ? "" : "Reserved",
    `${counted(count, "page")} not for ${use}; export --use ${use} leaves ${count === 1 ? "it" : "them"} out`,
  ]);
}

function byReason(label: string, counts: Partial<Record<Reason, number>>): Row[] {
  return Object.entries(counts).sort(([, a], [, b]) => b - a)
    .map(([reason, count], index) => [index ? "" : label, `${number(count)} ${REASONS[reason as Reason]}`]);
}

/** The flags with which a resumed crawl would read pages that this one met and could not. */
function flagsThatReadMore({ skipped, failed, shells }: Status): string[] {
  return [(skipped.document || failed.document) && "--documents", shells && "--render auto"].filter((flag) =>
    typeof flag === "string"
  );
}

function nextSteps({ ending, status, dir, isDemo }: Run): string[] {
  const inDir = dirFlag(dir);
  const again = `crawl${isDemo ? " --demo" : ""}`;
  const word = /[\p{L}\p{N}]+/u.exec(Object.keys(status.topics)[0] ?? "")?.[0] ?? "WORDS";
  const more = ending.reason === "budget" ? ` --max-pages ${2 * Math.max(status.maxPages, status.requested)}` : "";
  const steps = [
    status.goal === "forms" && status.forms > 0 && `export --what forms${inDir}`,
    status.goal === "forms" && status.forms > 0 && !status.queries && `${again} --submit-forms${more}${inDir}`,
    status.queries > 0 && `export --what queries${inDir}`,
    status.kept > 0 && `search ${word}${inDir}`,
    status.kept > 0 && `export --out pages.jsonl${inDir}`,
    total(status.failed) > 0 && `export --what failures${inDir}`,
    ending.reason === "budget" && `${again}${more}${inDir}`,
    ...flagsThatReadMore(status).map((flag) => `${again} ${flag}${more}${inDir}`),
    ending.reason !== "budget" && ending.reason !== "exhausted" && `${again}${inDir}`,
  ];
  return steps.filter((step) => step !== false).map(commandLine);
}
