// The first stage: which site to enter next.
import { LRUCache } from "lru-cache";
import type { Link } from "../../core/html/page.ts";
import { siteOf } from "../../core/url/site.ts";
import { termsOf } from "../text/terms.ts";
import { namedFeatures, OnlineRanker, type SparseVector, termVector } from "./online_ranker.ts";
import type { Site } from "./site.ts";
import { isHome } from "./site_explorer.ts";

const MAX_CANDIDATES = 20_000;
const MAX_CENTRES = 4000;
/** For one centre page, the sites that it links to; for one site, the pages that link to it and its entry links. */
const MAX_TARGETS = 200;
const MAX_REFERRERS = 10;
const MAX_ENTRY_LINKS = 3;
/** With fewer sites in the high queue, the frontier runs low. */
const MIN_HIGH_QUEUE = 10;
const LEARNING_RATE = 0.3;

/** A fetched page that links to other sites. */
interface CentrePage {
  site: string;
  targets: string[];
  /** Whether its sites have been moved to the high queue. */
  isPromoted: boolean;
  /** How its entered targets turned out, as of the last refresh. */
  targetStats?: { relevance: number; productive: number };
}

/** A site that is linked to, and not yet entered. */
interface CandidateSite {
  entryLinks: Link[];
  words: SparseVector;
  /** The URLs of centre pages. */
  referrers: string[];
}

/** The sites that are linked to and not yet entered, and the online model that ranks them. */
export class SiteFrontier {
  readonly #candidates = new LRUCache<string, CandidateSite>({ max: MAX_CANDIDATES });
  readonly #centres = new LRUCache<string, CentrePage>({ max: MAX_CENTRES });
  /** Sites that a productive site links to, and those that reverse search promoted. All others are the low queue. */
  readonly #highQueue = new Set<string>();
  readonly #ranker: OnlineRanker;

  constructor(private readonly entered: (name: string) => Site | undefined, learns: boolean) {
    const start = namedFeatures({ bias: -4, topic: 2, high: 0.5, "good referrers": 1, referrers: -0.5, neighbours: 2 });
    this.#ranker = new OnlineRanker(start, learns ? LEARNING_RATE : 0);
  }

  get isRunningLow(): boolean {
    return this.#highQueue.size < MIN_HIGH_QUEUE;
  }

  /** Takes in a page's links to other sites, by site. Returns how many of those sites were unknown. */
  addCentrePage(url: string, site: string, outward: Map<string, Link[]>): number {
    const targets = [...outward.keys()].slice(0, MAX_TARGETS);
    if (targets.length) this.#centres.set(url, { site, targets, isPromoted: false });
    let unknown = 0;
    for (const [name, links] of outward) {
      if (this.entered(name)) continue;
      if (!this.#candidates.has(name)) {
        unknown++;
        const words = termVector(termsOf(`${name} ${links[0].anchor}`, 8), 0.5);
        this.#candidates.set(name, { entryLinks: [], words, referrers: [] });
      }
      const candidate = this.#candidates.peek(name)!;
      const fresh = links.filter((link) => !candidate.entryLinks.some(({ url }) => url === link.url));
      candidate.entryLinks = [...candidate.entryLinks, ...fresh]
        .sort((a, b) => Number(isHome(b.url)) - Number(isHome(a.url))).slice(0, MAX_ENTRY_LINKS);
      candidate.referrers = [url, ...candidate.referrers].slice(0, MAX_REFERRERS);
    }
    return unknown;
  }

  /** Adds a search engine's results as a centre page, and promotes their sites. */
  addSearchResults(query: string, urls: string[]): void {
    const links = urls.map((url): Link => ({ url, anchor: "", context: "", inContent: true, nofollow: false }));
    this.addCentrePage(query, "", Map.groupBy(links, ({ url }) => siteOf(url)));
    const centre = this.#centres.peek(query);
    if (centre) this.#promote(centre);
  }

  /** Takes a site off the frontier. Returns the links to it. */
  enter(name: string): Link[] {
    const entryLinks = this.#candidates.peek(name)?.entryLinks ?? [];
    this.#candidates.delete(name);
    this.#highQueue.delete(name);
    return entryLinks;
  }

  /** A site's features. `topic` is the log-odds that the page at `url` is on topic, by the links to it. */
  featuresOf(url: string, topic: number): SparseVector {
    const name = siteOf(url);
    const { words = [], referrers = [] } = this.#candidates.peek(name) ?? {};
    const centres = referrers.flatMap((referrer) => this.#centres.peek(referrer) ?? []);
    const sites = [...new Set(centres.map(({ site }) => site))].flatMap((site) => this.entered(site) ?? []);
    const neighbours = centres.reduce((sum, centre) => sum + this.#targetStatsOf(centre).relevance, 0);
    return [
      ...words,
      ...namedFeatures({
        bias: 1,
        topic: topic / 3,
        high: Number(this.#highQueue.has(name)),
        "good referrers": Math.log1p(sites.reduce((sum, site) => sum + site.relevance, 0)),
        referrers: Math.log1p(sites.length),
        neighbours: neighbours / (centres.length || 1),
      }),
    ];
  }

  /** The probability that the site is productive, divided by 10 for each better entry link than `url`. */
  expectedValueOf(url: string, topic: number): number {
    const entryLinks = this.#candidates.peek(siteOf(url))?.entryLinks ?? [];
    const place = entryLinks.findIndex((link) => link.url === url);
    return this.#ranker.probabilityOf(this.featuresOf(url, topic)) / 10 ** (place < 0 ? entryLinks.length : place);
  }

  learn({ features }: Site, outcome: number): void {
    if (features) this.#ranker.learn(features, outcome);
  }

  /** Brings the queues up to date with what the entered sites have shown. */
  refresh(): void {
    for (const name of this.#highQueue) if (!this.#candidates.has(name)) this.#highQueue.delete(name);
    const open: CentrePage[] = [];
    for (const centre of [...this.#centres.values()].reverse()) {
      centre.targetStats = undefined;
      if (centre.isPromoted) continue;
      if (this.entered(centre.site)?.isProductive) this.#promote(centre);
      else open.push(centre);
    }
    if (this.isRunningLow) this.#searchInReverse(open);
  }

  /** A page that links to productive sites is likely to link to more of them. */
  #searchInReverse(centres: CentrePage[]): void {
    const productive = (centre: CentrePage): number => this.#targetStatsOf(centre).productive;
    for (const centre of centres.filter(productive).sort((a, b) => productive(b) - productive(a))) {
      if (this.isRunningLow) this.#promote(centre);
    }
  }

  #promote(centre: CentrePage): void {
    centre.isPromoted = true;
    for (const name of centre.targets) if (this.#candidates.has(name)) this.#highQueue.add(name);
  }

  #targetStatsOf(centre: CentrePage): { relevance: number; productive: number } {
    if (centre.targetStats) return centre.targetStats;
    const sites = centre.targets.flatMap((name) => this.entered(name) ?? []);
    const relevance = sites.reduce((sum, site) => sum + site.relevance, 0.5) / (sites.length + 2);
    return centre.targetStats = { relevance, productive: sites.filter((site) => site.isProductive).length };
  }
}
