// The two-stage hunt for searchable forms. Both stages share one frontier: a URL's priority is the logarithm of
// the forms that its fetch may be expected to bring, whether it enters a new site or goes deeper into a known one.
import { LRUCache } from "lru-cache";
import type { Topic } from "../../core/config/topic.ts";
import type { HuntSettings } from "../../core/forms/options.ts";
import { siteOf } from "../../core/url/site.ts";
import type { Candidate, Rank, Strategy, Visit } from "../contracts.ts";
import { learned } from "../strategies/learned.ts";
import { LinkRanker } from "./link_ranker.ts";
import { ReverseQueries } from "./queries.ts";
import { Site } from "./site.ts";
import { SiteExplorer } from "./site_explorer.ts";
import { SiteFrontier } from "./site_frontier.ts";

/** Of older sites only the names are kept, so that they are not entered again. */
const MAX_SITES = 2000;
const MAX_SITE_NAMES = 100_000;
/** A form in a new site costs several fetches, of which the home page is only the first. */
const NEW_SITE_VALUE = 0.5;
/** What a page of links to new sites is worth, in forms: usually, and when the site frontier runs low. */
const CENTRE_PAGE_VALUE = { usual: 0.3, scarce: 1 };

/** The strategy of `--goal forms`, which can also use a search engine to find sites. */
export interface FormHunt extends Strategy {
  /** A query for a search engine, if the site frontier runs low. No query comes twice. */
  nextQuery(): string | undefined;
  /** Takes in the results of a query, before they are put into the frontier. */
  addSearchResults(query: string, urls: string[]): void;
}

/** Creates the strategy of `--goal forms`. */
export function formHunt(topics: Topic[], settings: HuntSettings): FormHunt {
  return new Hunt(topics, settings);
}

class Hunt implements FormHunt {
  readonly historySize = 5000;
  /** Scores how well the links to a new site match the topics. The evidence in the frontier is this strategy's. */
  readonly #topicStrategy: Strategy;
  /** Read with `peek`, so that only a fetch keeps a site from being evicted, and ranking changes nothing. */
  readonly #sites = new LRUCache<string, Site>({ max: MAX_SITES });
  readonly #enteredNames = new LRUCache<string, true>({ max: MAX_SITE_NAMES });
  readonly #frontier: SiteFrontier;
  readonly #links: LinkRanker;
  readonly #queries: ReverseQueries;
  /** The sites whose plans are up to date. */
  readonly #planned = new Set<Site>();
  #hasModel = false;
  #visits = 0;
  #refreshAt = 0;

  constructor(topics: Topic[], private readonly settings: HuntSettings) {
    this.#topicStrategy = learned(topics);
    this.#frontier = new SiteFrontier((name) => this.#sites.peek(name), settings.huntLearning);
    this.#links = new LinkRanker(topics, settings.huntLearning);
    this.#queries = new ReverseQueries(topics);
  }

  observe(visit: Visit): boolean {
    if (this.#hasModel) this.#topicStrategy.observe(visit);
    const name = siteOf(visit.url);
    const site = this.#sites.peek(name) ?? this.#enter(name, visit);
    const wasProductive = site.isProductive;
    const outward = Map.groupBy(visit.links, ({ url }) => siteOf(url));
    const inward = outward.get(name) ?? [];
    outward.delete(name);
    this.#sites.set(name, site);
    site.classify(visit.scores);
    site.explorer.addPage(visit, inward, this.#frontier.addCentrePage(visit.url, name, outward));
    for (const [other, links] of outward) {
      const known = this.#sites.peek(other);
      known?.explorer.addLinks(links, 1);
      if (known) this.#planned.delete(known);
    }

    // A relevant site counts as half a success until it shows a form.
    if (site.pages === 1) this.#frontier.learn(site, site.relevance / 2);
    if (site.isProductive && !wasProductive) {
      this.#frontier.learn(site, 1);
      this.#queries.addProductiveSite(name);
    }
    this.#planned.delete(site);
    if (++this.#visits >= this.#refreshAt) this.#refresh();
    return true;
  }

  addLink(target: Candidate, parent: Visit, index: number): Uint8Array | null {
    return this.#hasModel ? this.#topicStrategy.addLink(target, parent, index) : null;
  }

  rank(candidate: Candidate): Rank {
    const name = siteOf(candidate.url);
    const site = this.#sites.peek(name);
    if (site) return { priority: Math.log(site.weight * this.#valueIn(site, candidate.url)), queue: site.queue };
    if (this.#enteredNames.has(name)) return { priority: -Infinity, queue: 0 };
    const { priority, queue } = this.#rankByTopic(candidate);
    return { priority: Math.log(NEW_SITE_VALUE * this.#frontier.expectedValueOf(candidate.url, priority)), queue };
  }

  setModel(ranker: Uint8Array): void {
    this.#topicStrategy.setModel(ranker);
    this.#hasModel = true;
  }

  nextQuery(): string | undefined {
    return this.#frontier.isRunningLow ? this.#queries.next() : undefined;
  }

  addSearchResults(query: string, urls: string[]): void {
    this.#frontier.addSearchResults(query, urls);
  }

  #rankByTopic(candidate: Candidate): Rank {
    return this.#hasModel ? this.#topicStrategy.rank(candidate) : { priority: 0, queue: 0 };
  }

  #enter(name: string, visit: Visit): Site {
    const features = visit.depth ? this.#frontier.featuresOf(visit.url, this.#rankByTopic(visit).priority) : undefined;
    const site = new Site(new SiteExplorer(this.settings, this.#links, visit.depth), features);
    site.explorer.addLinks(this.#frontier.enter(name).filter(({ url }) => url !== visit.url), 1);
    this.#enteredNames.set(name, true);
    return site;
  }

  #valueIn(site: Site, url: string): number {
    if (!this.#planned.has(site)) {
      site.explorer.plan(CENTRE_PAGE_VALUE[this.#frontier.isRunningLow ? "scarce" : "usual"]);
    }
    this.#planned.add(site);
    return site.explorer.expectedValueOf(url);
  }

  /** This costs time in proportion to all that is kept, so it comes less often as the crawl grows. */
  #refresh(): void {
    this.#refreshAt = this.#visits + Math.min(this.#visits / 32, 200);
    this.#frontier.refresh();
    this.#planned.clear();
  }
}
