import { read } from "../api.js";
import { clock, counted, decimal, number, percent } from "../format.js";
import { card } from "../parts/basics.js";
import { chart, WHOLE_STEPS } from "../parts/chart.js";

const LEAST_REST_MS = 700;
/** The curve is read from every page's row. Resting ten times as long keeps that cheap in a large crawl too. */
const REST_FACTOR = 10;

/** The harvest curve, if the crawl has a topic, and the speed. */
export function trendCharts({ id, status }, signal) {
  const harvest = status.harvestRate !== null && chart({
    ...{ colour: "--good", xLabel: number, yLabel: number, xSteps: WHOLE_STEPS, signal },
    describe: (pages, relevant) =>
      `${number(relevant)} relevant after ${counted(pages, "page")}${pages ? ` · ${percent(relevant / pages)}` : ""}`,
    emptyText: "The curve begins with the first page.",
  });
  const speed = chart({
    ...{ colour: "--accent", xLabel: (seconds) => clock(1000 * seconds), yLabel: number, signal },
    xSteps: [1, 2, 5, 10, 30, 60, 120, 300],
    describe: (seconds, rate) => `${decimal(rate)} pages a second at ${clock(1000 * seconds)}`,
    emptyText: "The speed shows after a few seconds of crawling.",
  });
  let wanted, drawn, isBusy = false;

  async function catchUp() {
    isBusy = true;
    while (drawn !== wanted && !signal.aborted) {
      const version = wanted, startedAt = performance.now();
      // The shell tells of a lost server, and the loop tries again.
      const trends = await read(id, "trends").catch(() => undefined);
      if (trends && !signal.aborted) {
        if (harvest) harvest.show([[0, 0], ...trends.harvest.map(({ pages, relevant }) => [pages, relevant])]);
        speed.show(trends.speed.map(({ at, pagesPerSecond }) => [at / 1000, pagesPerSecond]));
        drawn = version;
      }
      const rest = Math.max(LEAST_REST_MS, REST_FACTOR * (performance.now() - startedAt));
      await new Promise((resolve) => setTimeout(resolve, rest));
    }
    isBusy = false;
  }

  const speedCard = card("Speed", speed.node);
  speedCard.classList.toggle("wide", !harvest);
  return {
    nodes: [harvest && card("Harvest", harvest.node), speedCard],
    update({ status: { pages, relevant } }) {
      wanted = `${pages} ${relevant}`;
      if (!isBusy) catchUp();
    },
  };
}
