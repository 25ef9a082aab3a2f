// Ranks the links within a site. A link is worth following if it leads towards a form, or to links to new sites.
import type { Link } from "../../core/html/page.ts";
import type { Topic } from "../../core/config/topic.ts";
import { phraseOf, termsOf, wordsOfUrl } from "../text/terms.ts";
import { typedTerms } from "../text/query.ts";
import { named, OnlineRanker, type Signs, spread } from "./online_ranker.ts";

/** What sites call a search, in some of the web's commonest languages. */
const SEARCH_WORDS =
  `search find finder query lookup browse database catalog catalogue suche datenbank katalog recherche
  buscar búsqueda buscador catálogo pesquisa busca ricerca cerca zoeken szukaj поиск каталог 検索 搜索 检索 검색`;

const RATE = 1;
/** The share of a form's credit that passes to each earlier link on the path to it. */
const DISCOUNT = 0.8;
/** A page that links to this many unseen sites is as good a source as any. */
const MANY_SITES = 10;
/** Sites name their search pages in many ways, so a link with new words is worth a try. */
const OPTIMISM = 1;
const MOST_TERMS = 6;

/** A link within a site, not yet followed. */
export interface Lead {
  /** Links from where the site was entered. */
  depth: number;
  /** The URL's path up to its last name. */
  folder: string;
  signs: Signs;
  /** The link that led to the page on which this one stands. */
  before?: Lead;
}

export function folderOf(url: string): string {
  return new URL(url).pathname.replace(/[^/]+\/?$/, "");
}

/** `siblings` counts the page's links into the same folder: one of a long series is seldom special. */
export function signsOfLink({ url, anchor, context, inContent }: Link, depth: number, siblings: number): Signs {
  const { origin, pathname, search } = new URL(url);
  const folder = folderOf(url);
  const name = pathname.slice(folder.length);
  const words = termsOf(anchor, MOST_TERMS);
  const folderTerms = termsOf(wordsOfUrl(origin + folder), MOST_TERMS);
  const nameTerms = termsOf(wordsOfUrl(`${origin}/${name}${search}`), MOST_TERMS);
  return [
    ...spread([...words, ...nameTerms], 1.2),
    // Where a page lies says less than what it is called, and says something else.
    ...spread(folderTerms.map((term) => phraseOf([term, 0])), 0.5),
    ...spread(termsOf(context, MOST_TERMS), 0.15),
    ...named({
      bias: 1,
      [`depth ${Math.min(depth, 3)}`]: 0.3,
      [`words ${Math.min(words.length, 4)}`]: 0.3,
      content: inContent ? 0.3 : 0,
      index: name.endsWith("/") ? 0.5 : 0,
      digits: /\d/.test(name) ? 0.5 : 0,
      parameters: search ? 0.5 : 0,
      series: Math.log(siblings) / 4,
    }),
  ];
}

export class LinkRanker {
  readonly #toForms: OnlineRanker;
  readonly #toSites: OnlineRanker;

  constructor(topics: Topic[], learns: boolean) {
    const words = termsOf(SEARCH_WORDS).flatMap((term) => [term, 4]);
    // A site about many things keeps its database on the topic behind the topic's words.
    const typed = topics.flatMap((topic) => [...typedTerms(topic)].flat());
    const shape = named({ bias: -2.5, index: 1, digits: -2, parameters: -1, series: -1 });
    this.#toForms = new OnlineRanker([...typed, ...words, ...shape], learns ? RATE : 0);
    this.#toSites = new OnlineRanker(named({ bias: -1.5 }), learns ? RATE : 0);
  }

  chanceOfForm({ signs }: Lead): number {
    return this.#toForms.chanceOf(signs, OPTIMISM);
  }

  chanceOfSites({ signs }: Lead): number {
    return this.#toSites.chanceOf(signs);
  }

  /** Takes in what a followed link gave. */
  learn(lead: Lead, { hasForm, newSites }: { hasForm: boolean; newSites: number }): void {
    this.#toSites.learn(lead.signs, Math.min(1, newSites / MANY_SITES));
    this.#toForms.learn(lead.signs, Number(hasForm));
    if (!hasForm) return;
    for (let step = lead.before, credit = DISCOUNT; step; step = step.before, credit *= DISCOUNT) {
      // Twice, since it was taken for a failure when its own page had no form.
      this.#toForms.learn(step.signs, credit);
      this.#toForms.learn(step.signs, credit);
    }
  }
}
