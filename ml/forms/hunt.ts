// The two-stage hunt for searchable forms. Both stages share one frontier: a URL's priority is the logarithm of
// the forms that its fetch may be expected to bring, whether it enters a new site or goes deeper into a known one.
import type { HuntSettings } from "../../core/forms/options.ts";
import type { Topic } from "../../core/config/topic.ts";
import { siteOf } from "../../core/url/site.ts";
import type { Candidate, Rank, Strategy, Visit } from "../contracts.ts";
import { RecentMap } from "../recent_map.ts";
import { learned } from "../strategies/learned.ts";
import { Exploration } from "./exploration.ts";
import { LinkRanker } from "./link_ranker.ts";
import { ReverseQueries } from "./queries.ts";
import { Site } from "./site.ts";
import { SiteFrontier } from "./site_frontier.ts";

/** Of the sites that were entered before these, only the names are kept, so that they are not entered again. */
const MOST_SITES = 2000;
const MOST_NAMES = 100_000;
/** A form in a new site costs several fetches, of which the home page is only the first. */
const ENTRY_WORTH = 0.5;
/** What a page of links to new sites is worth, in forms: usually, and when the site frontier runs low. */
const CENTRE_WORTH = { usual: 0.3, scarce: 1 };

export interface FormHunt extends Strategy {
  /** A query for a search engine, if the site frontier runs low. No query comes twice. */
  nextQuery(): string | undefined;
  /** Takes in the results of a query, before they are put into the frontier. */
  addSearchResults(query: string, urls: string[]): void;
}

export function formHunt(topics: Topic[], settings: HuntSettings): FormHunt {
  return new Hunt(topics, settings);
}

class Hunt implements FormHunt {
  readonly historySize = 5000;
  /** Tells how well the links to a new site fit the topics. The evidence in the frontier is its own. */
  readonly #guide: Strategy;
  readonly #sites = new RecentMap<string, Site>(MOST_SITES);
  readonly #names = new RecentMap<string, true>(MOST_NAMES);
  readonly #frontier: SiteFrontier;
  readonly #links: LinkRanker;
  readonly #queries: ReverseQueries;
  /** The sites whose plans are up to date. */
  readonly #planned = new Set<Site>();
  #hasModel = false;
  #visits = 0;
  #reviewAt = 0;

  constructor(topics: Topic[], private readonly settings: HuntSettings) {
    this.#guide = learned(topics);
    this.#frontier = new SiteFrontier((name) => this.#sites.get(name), settings.huntLearning);
    this.#links = new LinkRanker(topics, settings.huntLearning);
    this.#queries = new ReverseQueries(topics);
  }

  observe(visit: Visit): boolean {
    if (this.#hasModel) this.#guide.observe(visit);
    const name = siteOf(visit.url);
    const site = this.#sites.get(name) ?? this.#enter(name, visit);
    const hadPaid = site.hasPaid;
    const outward = Map.groupBy(visit.links, ({ url }) => siteOf(url));
    const inward = outward.get(name) ?? [];
    outward.delete(name);
    this.#sites.set(name, site);
    site.classify(visit.scores);
    site.exploration.take(visit, inward, this.#frontier.addCentre(visit.url, name, outward));
    for (const [other, links] of outward) {
      const known = this.#sites.get(other);
      known?.exploration.offer(links, 1);
      if (known) this.#planned.delete(known);
    }

    // A site on topic is half way to paying off.
    if (site.pages === 1) this.#frontier.learn(site, site.relevance / 2);
    if (site.hasPaid && !hadPaid) {
      this.#frontier.learn(site, 1);
      this.#queries.addGoodSite(name);
    }
    this.#planned.delete(site);
    if (++this.#visits >= this.#reviewAt) this.#review();
    return true;
  }

  addLink(target: Candidate, parent: Visit, index: number): Uint8Array | null {
    return this.#hasModel ? this.#guide.addLink(target, parent, index) : null;
  }

  rank(candidate: Candidate): Rank {
    const name = siteOf(candidate.url);
    const site = this.#sites.get(name);
    if (site) return { priority: Math.log(site.belief * this.#worthIn(site, candidate.url)), queue: site.queue };
    if (this.#names.has(name)) return { priority: -Infinity, queue: 0 };
    const { priority, queue } = this.#guess(candidate);
    return { priority: Math.log(ENTRY_WORTH * this.#frontier.worthOf(candidate.url, priority)), queue };
  }

  setModel(ranker: Uint8Array): void {
    this.#guide.setModel(ranker);
    this.#hasModel = true;
  }

  nextQuery(): string | undefined {
    return this.#frontier.runsLow ? this.#queries.next() : undefined;
  }

  addSearchResults(query: string, urls: string[]): void {
    this.#frontier.addAnswer(query, urls);
  }

  #guess(candidate: Candidate): Rank {
    return this.#hasModel ? this.#guide.rank(candidate) : { priority: 0, queue: 0 };
  }

  #enter(name: string, visit: Visit): Site {
    const signs = visit.depth ? this.#frontier.signsOf(visit.url, this.#guess(visit).priority) : undefined;
    const site = new Site(new Exploration(this.settings, this.#links, visit.depth), signs);
    site.exploration.offer(this.#frontier.enter(name).filter(({ url }) => url !== visit.url), 1);
    this.#names.set(name, true);
    return site;
  }

  #worthIn(site: Site, url: string): number {
    if (!this.#planned.has(site)) site.exploration.plan(CENTRE_WORTH[this.#frontier.runsLow ? "scarce" : "usual"]);
    this.#planned.add(site);
    return site.exploration.worthOf(url);
  }

  /** This costs time in proportion to all that is remembered, so it comes less often as the crawl grows. */
  #review(): void {
    this.#reviewAt = this.#visits + Math.min(this.#visits / 32, 200);
    this.#frontier.review();
    this.#planned.clear();
  }
}
