import { counted, number, table } from "./format.ts";
import { printable, styled } from "./terminal.ts";
import { describeRank, describeScore, mainReasonsOf, priorityOf } from "./score_reasons.ts";
import { describeFailure } from "../../service/describe_failure.ts";
import type { InspectedPage as Page, Inspection } from "../../service/inspect/inspect.ts";
import type { UrlStatus } from "../../service/inspect/url_status.ts";

/** A heading and its lines. */
export type Section = [heading: string, ...lines: string[]];

const BRIEF = { characters: 800, links: 10, items: 5, reasons: 6, reasonsPerLink: 2 };
const WHOLE = { characters: Infinity, links: Infinity, items: Infinity, reasons: Infinity, reasonsPerLink: 5 };

/** The report of `inspect`. Without `all`, the text, links and reasons are cut short. */
export function describeInspection({ crawl, page }: Inspection, all: boolean): string {
  const most = all ? WHOLE : BRIEF;
  const sections: Section[] = [];
  if (page) sections.push(factsOf(page));
  if (crawl) {
    const { dir, rank, taken } = crawl;
    // The page's own section has its score, and one score is enough.
    const state = stateOf(page?.scores.length ? { ...crawl, scores: undefined } : crawl);
    sections.push([`In ${dir}: ${state}`, ...rank ? describeRank(rank, most.reasons) : []]);
    if (taken) sections.push(["Why its link was taken, by the newest model", ...describeRank(taken, most.reasons)]);
  }
  if (page) {
    sections.push(...valuesOf(page, most));
    sections.push(...page.scores.map((score) => describeScore(score, most.reasons)));
    sections.push(textOf(page.text, most.characters), linksOf(page.links, most.links, most.reasonsPerLink));
    if (page.forms.length) sections.push([counted(page.forms.length, "form"), ...page.forms.flatMap(describeForm)]);
  }
  return sections.map(([heading, ...lines]) => [styled("bold", printable(heading)), ...lines.map(printable)].join("\n"))
    .join("\n\n");
}

function factsOf(page: Page): Section {
  const { source, status, fetchedAt, refresh } = page;
  const origin = {
    file: "a file",
    crawl: `the crawl's copy of ${fetchedAt}, status ${status}`,
    request: `a request just now, status ${status}`,
  }[source];
  const rows: [string, string | undefined][] = [
    ["URL", page.url],
    ["From", origin],
    ["Type", page.type],
    ["Scripts", page.rendered ? "run in a browser" : page.shell ? "would fill this page; --render auto runs them" : ""],
    ["Description", page.description],
    ["Language", page.lang],
    ["Published", page.published],
    ["Authors", page.authors.join(", ")],
    ["Image", page.image],
    ["Schema", page.schema.flatMap((thing) => thing["@type"]).join(", ")],
    ["Robots", `${page.noindex ? "noindex" : "index"}, ${page.nofollow ? "nofollow" : "follow"}`],
    ["Canonical", page.canonical],
    ["Refresh", refresh && `to ${refresh.url} after ${refresh.seconds} s`],
    ["Feeds", page.feeds.join(" ")],
  ];
  return [page.title || "(no title)", table(rows.filter((row): row is [string, string] => Boolean(row[1])))];
}

function valuesOf({ fields, items }: Page, most: typeof BRIEF): Section[] {
  const shorten = (text: string): string =>
    text.length > most.characters ? `${text.slice(0, most.characters).toWellFormed()}…` : text;
  const linesOf = (row: Page["fields"]): string =>
    table(
      Object.entries(row).map(([name, value]) => [name, value === null ? "(no match)" : shorten(value) || "(empty)"]),
    );
  const hasFields = Object.keys(fields).length > 0;
  if (!items) return hasFields ? [["Fields", linesOf(fields)]] : [];
  const shown = hasFields ? items.slice(0, most.items) : [];
  const cut = hasFields && shown.length < items.length ? `, the first ${shown.length} (--all shows all)` : "";
  return [[
    counted(items.length, "item") + cut,
    ...shown.flatMap((row, index) => [...index ? [""] : [], linesOf(row)]),
  ]];
}

function stateOf({ state, depth, reason, detail, redirects, topics, scores }: UrlStatus): string {
  if (redirects) return `redirected to ${redirects.join(", then to ")}`;
  if (reason) return `${state}, ${describeFailure({ reason, detail })}`;
  const place = `${{ done: "fetched", leased: "being fetched" }[state as string] ?? state} ${
    depth ? `at depth ${depth}` : "as a seed"
  }`;
  if (!scores) return place;
  return `${place}, and classified as ${topics!.length ? "on" : "off"} topic (${
    Math.max(...Object.values(scores)).toFixed(2)
  })`;
}

function textOf(text: string, most: number): Section {
  const isCut = text.length > most;
  const shown = isCut ? `${text.slice(0, most).toWellFormed()}…` : text;
  const heading = `Main text, ${counted(text.length, "character")}${isCut ? " (--all shows all)" : ""}`;
  return [heading, ...shown ? shown.split("\n").map((line) => `  ${line}`) : []];
}

function linksOf(links: Page["links"], most: number, mostReasons: number): Section {
  const isRanked = links.some(({ rank }) => rank);
  const best = isRanked ? "best" : "first";
  const priorityFor = ({ rank }: Page["links"][number]): number => rank?.priority ?? -Number.MAX_VALUE;
  const shown = links.toSorted((a, b) => priorityFor(b) - priorityFor(a)).slice(0, most);
  const cut = shown.length < links.length ? `, the ${best} ${number(most)} (--all shows all)` : "";
  const indent = " ".repeat(isRanked ? 12 : 4);
  return [
    `${counted(links.length, "link")}${isRanked ? " by priority" : ""}${cut}`,
    ...shown.flatMap(({ url, anchor, inContent, nofollow, state, rank }) => {
      const marks = [!inContent && "outside the main text", nofollow && "nofollow", state, rank?.topic].filter(Boolean);
      const priority = isRanked ? `${(rank ? priorityOf(rank) : "").padStart(8)}  ` : "";
      return [
        `  ${priority}${anchor || "(no anchor)"}${marks.length ? `  [${marks.join(", ")}]` : ""}`,
        indent + url,
        ...rank ? mainReasonsOf(rank, mostReasons).map((line) => indent + line) : [],
      ];
    }),
  ];
}

function describeForm({ kind, method, action, fields }: Page["forms"][number]): string[] {
  return [
    `  ${kind}: ${method.toUpperCase()} ${action}`,
    ...fields.map(({ name, type, label }) => `    ${name || "(no name)"}: ${type}${label && `, "${label}"`}`),
  ];
}
