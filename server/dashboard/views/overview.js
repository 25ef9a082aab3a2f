import { h, redraw } from "../dom.js";
import { bytes, capitalised, clock, counted, decimal, number, percent, reasonText, sum, timeLeft } from "../format.js";
import { card, meter, table, tag } from "../parts/basics.js";
import { latestPages } from "./latest.js";
import { drawShards } from "./shards.js";
import { trendCharts } from "./trends.js";

/** @import { Crawl, ReadableCrawl, Status } from "../types.ts" */

/** @typedef {[label: string, value: string, note: string, share?: number]} Figure */

/**
 * The tab with a crawl's figures, charts, agents and options.
 * @param {ReadableCrawl} crawl
 * @param {AbortSignal} signal
 */
export function overviewTab(crawl, signal) {
  const charts = trendCharts(crawl, signal);
  const latest = latestPages(crawl, signal);
  const figures = h("dl.figures");
  const [shards, waits, hosts, topics, leftOut, agents, log, options] = Array.from({ length: 8 }, () => h("div.slot"));

  /** @param {ReadableCrawl} crawl */
  function update(crawl) {
    const { status, notices } = crawl;
    const isRunning = crawl.state === "running";
    redraw(figures, figuresOf(crawl), (all) => all.map((figure) => figure && drawFigure(figure)));
    charts.update(crawl);
    latest.update(crawl);
    redraw(shards, { shards: status.shards, brokerProblem: status.brokerProblem }, drawShards);
    redraw(waits, status.waits, drawWaits);
    redraw(hosts, status.busiestHosts, drawHosts);
    redraw(topics, Object.entries(status.topics), (all) => all.length > 1 && card("Pages by topic", bars(all)));
    redraw(leftOut, [status.skipped, status.failed].flatMap(Object.entries), drawLeftOut);
    redraw(agents, { agents: status.agents, moves: status.recentMigrations, isRunning }, drawAgents);
    redraw(log, notices, drawLog);
    redraw(options, crawl.options, drawOptions);
  }

  const rows = [charts.node, waits, h("div.row", latest.node, hosts), agents, h("div.row", topics, leftOut)];
  return { node: h("div.overview", figures, shards, rows, log, options), update };
}

/**
 * @param {ReadableCrawl} crawl
 * @returns {(Figure | false)[]}
 */
function figuresOf({ state, options, status }) {
  const { pages, requested, maxPages, relevant, harvestRate, kept, queued, pagesPerSecond } = status;
  const downloaded = `${bytes(status.bytes.downloaded)} fetched`;
  return [
    ["Fetched", number(pages), `${number(requested)} of ${number(maxPages)} requests`, requested / maxPages],
    harvestRate === null
      ? ["Kept", number(kept), counted(status.duplicates, "duplicate")]
      : ["Relevant", number(relevant), `${percent(harvestRate)} harvest rate`, harvestRate],
    options.goal === "forms" && ["Forms", number(status.forms), `from ${counted(status.sites, "site")}`],
    status.revisits > 0 &&
    ["Revisits", number(status.revisits), counted(status.changes.significant, "significant change")],
    status.rendered > 0 && ["Rendered", number(status.rendered), "in a browser"],
    status.shells > 0 && ["Shells", number(status.shells), "need their scripts run; see Crawl more"],
    ["Queued", number(queued), `${number(sum(status.failed))} failed`],
    state === "running"
      ? ["Pages a second", decimal(pagesPerSecond), downloaded]
      : ["Hosts", number(status.hosts), downloaded],
  ];
}

/** @param {Figure} figure */
function drawFigure([label, value, note, share]) {
  const bar = share !== undefined && meter(share, note);
  return h("div.card", { "data-figure": label }, h("dt", label), h("dd.figure", value), h("dd.muted", note, bar));
}

/**
 * @param {[string, number][]} entries
 * @param {string} [emptyText]
 */
function bars(entries, emptyText) {
  if (!entries.length) return h("p.muted", emptyText);
  const sorted = entries.toSorted(([, a], [, b]) => b - a);
  const most = Math.max(sorted[0][1], 1);
  const rows = sorted.map(([name, count]) =>
    h("li", h("span", name), meter(count / most, name), h("b", number(count)))
  );
  return h("ul.bars", rows);
}

/** @param {Status["waits"]} waits */
function drawWaits(waits) {
  const rows = waits.map(({ host, detail, secondsLeft }) =>
    h("li", h("b", host), h("span", capitalised(detail)), h("span.muted", secondsLeft ? timeLeft(secondsLeft) : ""))
  );
  return rows.length > 0 && card("Waiting for", h("ul.waits", rows));
}

/** @param {Status["busiestHosts"]} hosts */
function drawHosts(hosts) {
  return card("Busiest hosts", bars(hosts.map(({ name, requests }) => [name, requests]), "No host has answered yet."));
}

/** @param {[string, number][]} reasons */
function drawLeftOut(reasons) {
  return reasons.length > 0 &&
    card("URLs left out", bars(reasons.map(([reason, count]) => [reasonText(reason), count])));
}

/** @param {{ agents: Status["agents"], moves: Status["recentMigrations"], isRunning: boolean }} fleet */
function drawAgents({ agents, moves, isRunning }) {
  const sorted = agents.toSorted((a, b) => a.name.localeCompare(b.name));
  const rows = sorted.map(({ name, kind, labels, alive, hosts, requests, fetchedBytes, shippedBytes }) => [
    h("span.state", { "data-state": !isRunning ? "idle" : alive ? "running" : "failed" }, name),
    h(
      "span.tags",
      [...new Set([kind, ...labels])].map((label) => tag(label)),
      isRunning && !alive && tag("out of reach", "bad"),
    ),
    h("span.clipped", { title: hosts.join("\n") }, hosts.join(", ")),
    ...Object.entries({ Requests: number(requests), Fetched: bytes(fetchedBytes), Shipped: bytes(shippedBytes) })
      .map(([heading, value]) => [h("span.cell-heading", heading), value]),
  ]);
  const headings = ["Agent", "Kind", "Hosts", "Requests#", "Fetched#", "Shipped#"];
  return (card(
    isRunning ? "Agents" : "Agents of the last run",
    rows.length ? h("div.agents", table(headings, rows)) : h("p.muted", "No agent has answered yet."),
    timeline(moves.map(({ at, host, from, to, cause }) => [at, `${host} moved from ${from} to ${to}: ${cause}`])),
  ));
}

/** @param {Crawl["notices"]} notices */
function drawLog(notices) {
  return notices.length > 0 && card("Messages", timeline(notices.map(({ at, message }) => [at, message])));
}

/** @param {[at: string, text: string][]} entries */
function timeline(entries) {
  const items = entries.toReversed().map(([at, text]) => h("li", h("time", { datetime: at }, clock(at)), text));
  return items.length > 0 && h("ol.timeline", items);
}

/** @param {ReadableCrawl["options"]} options */
function drawOptions({ topics: _, ...options }) {
  /** @param {string} name */
  const words = (name) => capitalised(name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`));
  const rows = Object.entries(options).map(([name, value]) => [words(name), [value].flat().join(", ")])
    .filter(([, text]) => text).map(([name, text]) => h("div", h("dt", name), h("dd", text)));
  return h("details.card", h("summary", "Options"), h("dl.options", rows));
}
