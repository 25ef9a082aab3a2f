// The first stage: which site to enter next.
import type { Link } from "../../core/html/page.ts";
import { siteOf } from "../../core/url/site.ts";
import { RecentMap } from "../recent_map.ts";
import { termsOf } from "../text/terms.ts";
import { isHome } from "./exploration.ts";
import { named, OnlineRanker, type Signs, spread } from "./online_ranker.ts";
import type { Site } from "./site.ts";

const MOST_PROSPECTS = 20_000;
const MOST_CENTRES = 4000;
/** For one centre page, the sites that it links to; for one site, the pages that link to it and the ways in. */
const MOST_TARGETS = 200;
const MOST_REFERRERS = 10;
const MOST_ENTRANCES = 3;
/** With fewer sites in the high queue, the frontier runs low. */
const FEW_SITES = 10;
const RATE = 0.3;

/** A fetched page that links to other sites. */
interface Centre {
  site: string;
  targets: string[];
  /** Whether reverse search has taken its sites. */
  isTaken: boolean;
  /** What became of its entered targets, when last counted. */
  record?: { relevance: number; paid: number };
}

/** A site that is linked to, and not yet entered. */
interface Prospect {
  entrances: Link[];
  words: Signs;
  /** The URLs of centre pages. */
  referrers: string[];
}

export class SiteFrontier {
  readonly #prospects = new RecentMap<string, Prospect>(MOST_PROSPECTS);
  readonly #centres = new RecentMap<string, Centre>(MOST_CENTRES);
  /** Sites that a site which paid off links to, and those that reverse search took. All others are the low queue. */
  readonly #high = new Set<string>();
  readonly #ranker: OnlineRanker;

  constructor(private readonly entered: (name: string) => Site | undefined, learns: boolean) {
    const start = named({ bias: -4, topic: 2, high: 0.5, "good referrers": 1, referrers: -0.5, neighbours: 2 });
    this.#ranker = new OnlineRanker(start, learns ? RATE : 0);
  }

  get runsLow(): boolean {
    return this.#high.size < FEW_SITES;
  }

  /** Takes in a page's links to other sites, by site. Returns how many of those sites were unknown. */
  addCentre(url: string, site: string, outward: Map<string, Link[]>): number {
    const targets = [...outward.keys()].slice(0, MOST_TARGETS);
    if (targets.length) this.#centres.set(url, { site, targets, isTaken: false });
    let unknown = 0;
    for (const [name, links] of outward) {
      if (this.entered(name)) continue;
      if (!this.#prospects.has(name)) {
        unknown++;
        const words = spread(termsOf(`${name} ${links[0].anchor}`, 8), 0.5);
        this.#prospects.set(name, { entrances: [], words, referrers: [] });
      }
      const prospect = this.#prospects.get(name)!;
      const fresh = links.filter((link) => !prospect.entrances.some(({ url }) => url === link.url));
      prospect.entrances = [...prospect.entrances, ...fresh]
        .sort((a, b) => Number(isHome(b.url)) - Number(isHome(a.url))).slice(0, MOST_ENTRANCES);
      prospect.referrers = [url, ...prospect.referrers].slice(0, MOST_REFERRERS);
    }
    return unknown;
  }

  /** A search engine's answer is a centre page that nobody needs to fetch. */
  addAnswer(query: string, urls: string[]): void {
    const links = urls.map((url): Link => ({ url, anchor: "", context: "", inContent: true, nofollow: false }));
    this.addCentre(query, "", Map.groupBy(links, ({ url }) => siteOf(url)));
    const centre = this.#centres.get(query);
    if (centre) this.#take(centre);
  }

  /** Takes a site off the frontier. Returns the links to it. */
  enter(name: string): Link[] {
    const entrances = this.#prospects.get(name)?.entrances ?? [];
    this.#prospects.delete(name);
    this.#high.delete(name);
    return entrances;
  }

  /** `topic` is the log-odds that the page at `url` is on topic, as far as the links to it tell. */
  signsOf(url: string, topic: number): Signs {
    const name = siteOf(url);
    const { words = [], referrers = [] } = this.#prospects.get(name) ?? {};
    const centres = referrers.flatMap((referrer) => this.#centres.get(referrer) ?? []);
    const sites = [...new Set(centres.map(({ site }) => site))].flatMap((site) => this.entered(site) ?? []);
    const neighbours = centres.reduce((sum, centre) => sum + this.#recordOf(centre).relevance, 0);
    return [
      ...words,
      ...named({
        bias: 1,
        topic: topic / 3,
        high: Number(this.#high.has(name)),
        "good referrers": Math.log1p(sites.reduce((sum, site) => sum + site.relevance, 0)),
        referrers: Math.log1p(sites.length),
        neighbours: neighbours / (centres.length || 1),
      }),
    ];
  }

  /** The chance that the site pays off, less for every way in that is better than this one. */
  worthOf(url: string, topic: number): number {
    const entrances = this.#prospects.get(siteOf(url))?.entrances ?? [];
    const place = entrances.findIndex((link) => link.url === url);
    return this.#ranker.chanceOf(this.signsOf(url, topic)) / 10 ** (place < 0 ? entrances.length : place);
  }

  learn({ signs }: Site, outcome: number): void {
    if (signs) this.#ranker.learn(signs, outcome);
  }

  /** Brings the queues up to date with what the entered sites have shown. */
  review(): void {
    for (const name of this.#high) if (!this.#prospects.has(name)) this.#high.delete(name);
    const open: Centre[] = [];
    for (const centre of this.#centres.values()) {
      centre.record = undefined;
      if (centre.isTaken) continue;
      if (this.entered(centre.site)?.hasPaid) this.#take(centre);
      else open.push(centre);
    }
    if (this.runsLow) this.#searchInReverse(open);
  }

  /** A page that links to good sites is likely to link to more of them. */
  #searchInReverse(centres: Centre[]): void {
    const paid = (centre: Centre): number => this.#recordOf(centre).paid;
    for (const centre of centres.filter(paid).sort((a, b) => paid(b) - paid(a))) if (this.runsLow) this.#take(centre);
  }

  #take(centre: Centre): void {
    centre.isTaken = true;
    for (const name of centre.targets) if (this.#prospects.has(name)) this.#high.add(name);
  }

  #recordOf(centre: Centre): { relevance: number; paid: number } {
    if (centre.record) return centre.record;
    const sites = centre.targets.flatMap((name) => this.entered(name) ?? []);
    const relevance = sites.reduce((sum, site) => sum + site.relevance, 0.5) / (sites.length + 2);
    return centre.record = { relevance, paid: sites.filter((site) => site.hasPaid).length };
  }
}
