import type { Plan } from "../../../core/config/plan.ts";
import { indexOfTopic } from "../../../core/config/topic.ts";
import type { CrawlUrl } from "../../../core/frontier/crawl_url.ts";
import type { ReadonlyFrontier } from "../../../core/frontier/frontier.ts";
import type { UrlFilter } from "../../../core/frontier/url_filter.ts";
import type { UrlStates } from "../../../core/frontier/url_states.ts";
import type { Link } from "../../../core/html/page.ts";
import type { Seed } from "../../../core/input/seed.ts";
import type { HostAccess } from "../../../core/politeness/host_access.ts";
import type { StartRole } from "../../../core/store/starts.ts";
import type { Store } from "../../../core/store/store.ts";
import { isPrivateHost } from "../../../core/url/address.ts";
import { hostOf, normalizeUrl, originOf } from "../../../core/url/normalize.ts";
import type { Notices } from "../notices.ts";
import type { UserVerdicts } from "../results/user_verdicts.ts";
import type { Discovery } from "./links.ts";
import type { Sitemaps } from "./sitemaps.ts";

/** The URLs that the user gave: seeds, and examples with the names of their topics. Null clears an example. */
export interface Starts {
  seeds: Seed[];
  examples: (Seed & { topics: string[] | null })[];
}

interface Dependencies {
  store: Pick<Store, "starts" | "pages" | "hosts">;
  plan: Pick<Plan, "topics" | "maxDepth" | "render">;
  frontier: ReadonlyFrontier;
  urls: UrlStates;
  urlFilter: UrlFilter;
  hostAccess: HostAccess;
  discovery: Discovery;
  sitemaps: Sitemaps;
  verdicts: UserVerdicts;
  notices: Notices;
}

const TRIM_EVERY = 5000;

/** Queues seeds and examples. Their origins set the crawl's scope, and which hosts get the user's headers. */
export class Seeds {
  constructor(private readonly deps: Dependencies) {
    for (const { origin, role } of deps.store.starts.all()) {
      if (role !== "example") deps.urlFilter.addSite(origin);
      deps.hostAccess.add(origin, role);
    }
  }

  add({ seeds, examples }: Starts): void {
    const { plan, frontier } = this.deps;
    for (const example of examples) {
      const label = example.topics?.map((name) => indexOfTopic(plan.topics, name));
      if (label) this.#addExample(example, [...new Set(label)]);
      else this.#clearExample(example.url);
    }
    seeds.forEach((seed, index) => {
      if (index % TRIM_EVERY === 0) frontier.trim();
      this.addSeed(seed);
    });
  }

  addSeed({ url, schemeGuessed }: Seed, role: StartRole = "seed"): void {
    this.#addOrigin(originOf(url), role);
    const known = this.deps.frontier.find(url);
    if (known && known.depth > 0) this.promote(known);
    if (known?.reason === "robots") this.deps.store.hosts.expireRobots(hostOf(url));
    this.deps.urls.seed(url, schemeGuessed);
  }

  /** Queues the http form of a seed or example whose https form Godwit guessed wrongly. */
  addOverHttp(guess: CrawlUrl): void {
    const { store, hostAccess, notices } = this.deps;
    const seed = { url: guess.url.replace(/^https/, "http"), schemeGuessed: false };
    if (guess.kind === "example") return this.#addExample(seed, store.starts.labelOf(guess.url)!);
    const { host, hostname } = new URL(seed.url);
    this.addSeed(seed, isPrivateHost(hostname) ? "seed" : "fallback");
    if (!hostAccess.credentialsFor(host)?.httpsOnly) return;
    notices.say(
      "fallback",
      `${host} is tried without TLS, and so without your headers. To send them, give the seed as ${seed.url}`,
    );
  }

  /** Brings the site that a seed redirects to into scope. */
  followRedirect(seed: CrawlUrl, url: string): void {
    if (this.deps.urlFilter.inScope(url)) return;
    this.#addOrigin(originOf(url), "found");
    this.deps.notices.say("moved", `The seed ${seed.url} redirects to ${url}, so that site is now in scope.`);
  }

  /** Tells the user why a seed has no link to follow. */
  warnOfDeadEnd({ url }: CrawlUrl, links: Link[]): void {
    const { plan, urlFilter, notices } = this.deps;
    if (plan.maxDepth === 0) return;
    const why = !links.length
      ? `has no links. ${
        plan.render === "never" ? "If a script builds the page, --render auto reads them. Or try" : "Try"
      } the site's sitemap as a seed`
      : links.every((link) => link.nofollow)
      ? "has only nofollow links. --no-robots-tags follows them"
      : links.some((link) => urlFilter.inScope(link.url))
      ? "has no link that the crawl may follow. Check --include and --exclude"
      : "has only links to other sites. --scope web follows them";
    notices.say("dead end", `The seed ${url} ${why}.`);
  }

  /** Does for a known URL that becomes a seed, or a seed's target, all that fetching it as a seed would have done. */
  promote(entry: CrawlUrl): void {
    const { discovery, sitemaps } = this.deps;
    discovery.lowerDepth(entry, 0);
    if (entry.state === "done") sitemaps.discover(entry.origin);
    const target = entry.state === "redirected" && normalizeUrl(entry.detail!);
    if (target) this.addSeed({ url: target, schemeGuessed: false }, "found");
  }

  #addExample({ url, schemeGuessed }: Seed, label: number[]): void {
    const { frontier, urls, store, verdicts } = this.deps;
    const known = frontier.find(url, "example");
    const isLearned = known && known.state !== "failed" && String(store.starts.labelOf(url)) === String(label);
    verdicts.setLabel(url, label);
    const lacksContent = verdicts.wantedWithoutContent(url);
    if (lacksContent) urls.refetchMarked(lacksContent);
    if (isLearned) return;
    this.#addOrigin(originOf(url), "example");
    if (known && known.state !== "leased") store.pages.removeExample(known);
    urls.example(url, schemeGuessed);
  }

  #clearExample(url: string): void {
    const { frontier, urls, store, verdicts } = this.deps;
    if (!store.starts.labelOf(url)) return;
    verdicts.clearLabel(url);
    const known = frontier.find(url, "example");
    if (!known) return;
    if (known.state === "redirected") this.#clearExample(known.detail!);
    store.pages.removeExample(known);
    urls.withdrawExample(known);
  }

  #addOrigin(origin: string, role: StartRole): void {
    const { store, hostAccess, discovery } = this.deps;
    store.starts.add(origin, role);
    hostAccess.add(origin, role);
    if (role !== "example") discovery.addSite(origin);
  }
}
