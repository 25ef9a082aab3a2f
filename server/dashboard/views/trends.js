import { read } from "../api.js";
import { h } from "../dom.js";
import { clock, counted, decimal, number, percent } from "../format.js";
import { card } from "../parts/basics.js";
import { chart, WHOLE_STEPS } from "../parts/chart.js";
import { refresher } from "../parts/refresher.js";

/** @import { ReadableCrawl } from "../types.ts" */

/**
 * The harvest curve, if the crawl has a topic, and the speed.
 * @param {ReadableCrawl} crawl
 * @param {AbortSignal} signal
 */
export function trendCharts({ id, status }, signal) {
  const harvest = status.harvestRate !== null && chart({
    ...{ colour: "--good", xLabel: number, yLabel: number, xSteps: WHOLE_STEPS, signal },
    describe: (pages, relevant) =>
      `${number(relevant)} relevant after ${counted(pages, "page")}${pages ? ` · ${percent(relevant / pages)}` : ""}`,
    emptyText: "The curve begins with the first page.",
  });
  const speed = chart({
    ...{ colour: "--accent", xLabel: (/** @type {number} */ seconds) => clock(1000 * seconds), yLabel: number, signal },
    xSteps: [1, 2, 5, 10, 30, 60, 120, 300],
    describe: (seconds, rate) => `${decimal(rate)} pages a second at ${clock(1000 * seconds)}`,
    emptyText: "The speed shows after a few seconds of crawling.",
  });
  const speedCard = card("Speed", speed.node);
  const node = h("div.row", harvest && card("Harvest", harvest.node), speedCard);
  let isRunning = false;

  const refresh = refresher(async () => {
    const trends = await read(id, "trends");
    if (signal.aborted) return;
    if (harvest) harvest.show([[0, 0], ...trends.harvest.map(({ pages, relevant }) => [pages, relevant])]);
    speed.show(trends.speed.map(({ at, pagesPerSecond }) => [at / 1000, pagesPerSecond]));
    speedCard.hidden = !isRunning && trends.speed.length < 2;
  }, signal);

  /** @param {ReadableCrawl} crawl */
  function update({ activity, status: { pages, relevant } }) {
    isRunning = activity === "crawling";
    refresh(`${isRunning} ${pages} ${relevant}`);
  }

  return { node, update };
}
