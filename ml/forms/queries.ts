import type { Topic } from "../../core/config/topic.ts";

const MOST_WAITING = 100;
const MOST_TERMS = 4;

/** What to ask a search engine for pages on a topic. */
export function queryFor({ name, words, terms }: Topic): string {
  const heaviest = terms.toSorted((a, b) => b.weight - a.weight).slice(0, MOST_TERMS).map(({ term }) => term);
  return words || heaviest.join(" ") || name;
}

/** Queries that find more sites: for databases on the topics, and then for centre pages that name a good site. */
export class ReverseQueries {
  readonly #waiting: string[];

  constructor(topics: Topic[]) {
    this.#waiting = topics.map((topic) => `${queryFor(topic)} database`);
  }

  /** Search engines have dropped `link:`, but a page that links to a site mostly spells out its name too. */
  addGoodSite(name: string): void {
    if (this.#waiting.length < MOST_WAITING) this.#waiting.push(`"${name}" -site:${name}`);
  }

  next(): string | undefined {
    return this.#waiting.shift();
  }
}
