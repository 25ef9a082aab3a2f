// Watches pages through the real actors, on fake time.
import "../../core/fields/narrow.ts";
import "../../core/fields/rows.ts";
import { Simulation } from "./simulation.ts";

const WORDS = "anchor rope flag buoy lantern oar sail chart compass fender cleat winch mast keel hatch tiller".split(
  " ",
);

/** Some words that only this seed gives. */
export function words(seed, count) {
  let state = [...String(seed)].reduce((hash, char) => Math.imul(hash, 31) + char.charCodeAt(0) | 0, 7);
  const next = () => WORDS[(state = Math.imul(state, 1103515245) + 12345 | 0) >>> 20 & 15];
  return Array.from({ length: count }, next).join(" ");
}

/** A page with a few paragraphs of its own, and then `extra`. */
export const article = (name, extra = "", head = "") =>
  `<title>${name}</title>${head}<nav><a href="/">Home</a></nav><main><h1>${name}</h1>${
    [1, 2, 3].map((n) => `<p>The ${words(name + n, 40)}.</p>`).join("")
  }${extra}</main>`;

/** `pages(round)` gives the HTML of each path. Round 0 is the crawl. */
export class Monitor {
  simulation = new Simulation({ seed: 1, size: 1, agents: ["a"] });
  #round = 0;
  #seen = 0;

  constructor(pages) {
    this.pages = pages;
  }

  async crawl(options = {}) {
    const seeds = this.#publish().map((url) => ({ url, schemeGuessed: false }));
    const starts = { seeds, examples: [] };
    await this.simulation.startCoordinator({ delay: 0, sitemaps: false, maxDepth: 0, ...options }, { starts });
    await this.simulation.finish();
  }

  /** Runs the next round, and gives its significant changes. */
  async alarms(options = {}) {
    await this.start(options);
    await this.simulation.finish();
    const changes = [...this.simulation.store.corpus.changes({})].slice(this.#seen);
    this.#seen += changes.length;
    return changes.filter(({ significant }) => significant);
  }

  async start(options = {}) {
    this.#round++;
    this.#publish();
    this.simulation.suspend(3600_000);
    await this.simulation.startCoordinator(options, { starts: { seeds: [], examples: [] }, recrawl: { all: true } });
  }

  /** The number of alarms in each of the next rounds. */
  async counts(rounds) {
    const counts = [];
    while (counts.length < rounds) counts.push((await this.alarms()).length);
    return counts;
  }

  #publish() {
    return Object.entries(this.pages(this.#round)).map(([path, html]) => {
      const url = `http://shop.test${path}`;
      this.simulation.web.replies.set(url, {
        status: 200,
        headers: [["content-type", "text/html; charset=utf-8"]],
        html,
      });
      return url;
    });
  }

  [Symbol.dispose]() {
    this.simulation[Symbol.dispose]();
  }
}
