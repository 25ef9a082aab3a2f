// Ranks the links within a site. A link is worth following if it leads towards a form, or to links to new sites.
import type { Topic } from "../../core/config/topic.ts";
import type { Link } from "../../core/html/page.ts";
import { queryTermsOf } from "../text/query.ts";
import { phraseOf, termsOf, wordsOfUrl } from "../text/terms.ts";
import { namedFeatures, OnlineRanker, type SparseVector, termVector } from "./online_ranker.ts";
import { SEARCH_WORDS } from "./search_words.ts";

const LEARNING_RATE = 1;
/** The share of a form's reward that passes to each earlier link on the path to it. */
const DISCOUNT = 0.8;
/** A page that links to this many unseen sites is as good a source as any. */
const MANY_SITES = 10;
/** Sites name their search pages in many ways, so a link with new words is worth a try. */
const EXPLORATION_BONUS = 1;
const MAX_TERMS = 6;

/** A link within a site, not yet followed. */
export interface SiteLink {
  /** Links from where the site was entered. */
  depth: number;
  /** The URL's path up to its last name. */
  folder: string;
  features: SparseVector;
  /** The link that led to the page that has this one. */
  parent?: SiteLink;
}

/** A URL's path up to its last name: `/a/b/` for `/a/b/c.html` and for `/a/b/c/`. */
export function folderOf(url: string): string {
  return new URL(url).pathname.replace(/[^/]+\/?$/, "");
}

/**
 * A link's features. `siblings` counts the page's links into the same folder: one of a long series is seldom special.
 */
export function featuresOfLink(
  { url, anchor, context, inContent }: Link,
  depth: number,
  siblings: number,
): SparseVector {
  const { origin, pathname, search } = new URL(url);
  const folder = folderOf(url);
  const name = pathname.slice(folder.length);
  const words = termsOf(anchor, MAX_TERMS);
  const folderTerms = termsOf(wordsOfUrl(origin + folder), MAX_TERMS);
  const nameTerms = termsOf(wordsOfUrl(`${origin}/${name}${search}`), MAX_TERMS);
  return [
    ...termVector([...words, ...nameTerms], 1.2),
    // Where a page lies says less than what it is called, and says something else.
    ...termVector(folderTerms.map((term) => phraseOf([term, 0])), 0.5),
    ...termVector(termsOf(context, MAX_TERMS), 0.15),
    ...namedFeatures({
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

/** Two online models of a link: whether it leads to a form, and whether to a page that links to new sites. */
export class LinkRanker {
  readonly #toForms: OnlineRanker;
  readonly #toSites: OnlineRanker;

  constructor(topics: Topic[], learns: boolean) {
    const words = termsOf(SEARCH_WORDS).flatMap((term) => [term, 4]);
    // A site about many things keeps its database on the topic behind the topic's words.
    const queryTerms = topics.flatMap((topic) => [...queryTermsOf(topic)].flat());
    const shape = namedFeatures({ bias: -2.5, index: 1, digits: -2, parameters: -1, series: -1 });
    this.#toForms = new OnlineRanker([...queryTerms, ...words, ...shape], learns ? LEARNING_RATE : 0);
    this.#toSites = new OnlineRanker(namedFeatures({ bias: -1.5 }), learns ? LEARNING_RATE : 0);
  }

  formProbability({ features }: SiteLink): number {
    return this.#toForms.probabilityOf(features, EXPLORATION_BONUS);
  }

  newSitesProbability({ features }: SiteLink): number {
    return this.#toSites.probabilityOf(features);
  }

  /** Trains on what a followed link gave. */
  learn(siteLink: SiteLink, { hasForm, newSites }: { hasForm: boolean; newSites: number }): void {
    this.#toSites.learn(siteLink.features, Math.min(1, newSites / MANY_SITES));
    this.#toForms.learn(siteLink.features, Number(hasForm));
    if (!hasForm) return;
    for (let step = siteLink.parent, credit = DISCOUNT; step; step = step.parent, credit *= DISCOUNT) {
      // Twice, since it was taken for a failure when its own page had no form.
      this.#toForms.learn(step.features, credit);
      this.#toForms.learn(step.features, credit);
    }
  }
}
