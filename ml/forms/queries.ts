import type { Topic } from "../../core/config/topic.ts";

const MAX_PENDING = 100;
const MAX_TERMS = 4;

/** What to ask a search engine for pages on a topic. */
export function queryFor({ name, words, terms }: Topic): string {
  const heaviest = terms.toSorted((a, b) => b.weight - a.weight).slice(0, MAX_TERMS).map(({ term }) => term);
  return words || heaviest.join(" ") || name;
}

/** Queries that find more sites: for databases on the topics, and then for centre pages that name a productive site. */
export class ReverseQueries {
  readonly #pending: string[];

  constructor(topics: Topic[]) {
    this.#pending = topics.map((topic) => `${queryFor(topic)} database`);
  }

  /** Search engines have dropped `link:`, but a page that links to a site mostly spells out its name too. */
  addProductiveSite(name: string): void {
    if (this.#pending.length < MAX_PENDING) this.#pending.push(`"${name}" -site:${name}`);
  }

  next(): string | undefined {
    return this.#pending.shift();
  }
}
