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
import type { Router } from "../shards/router.ts";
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
  router?: Router;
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

  /** In a crawl in shards, whether this is the shard to search for seeds, and there are none. */
  get areLacking(): boolean | undefined {
    const { router, store } = this.deps;
    return router && router.place.index === 0 &&
      !Iterator.from(store.starts.all()).some(({ role }) => role !== "example");
  }

  add({ seeds, examples }: Starts): void {
    const { plan, frontier } = this.deps;
    for (const example of examples) {
      const label = example.topics?.map((name) => indexOfTopic(plan.topics, name));
      this.#announceExample(example, label ? [...new Set(label)] : null);
    }
    seeds.forEach((seed, index) => {
      if (index % TRIM_EVERY === 0) frontier.trim();
      this.addSeed(seed);
    });
  }

  addSeed({ url, schemeGuessed }: Seed, role: StartRole = "seed"): void {
    const { router } = this.deps;
    this.#addOrigin(originOf(url), role);
    if (router?.isForeign(url)) return router.send({ type: "seed", url, schemeGuessed });
    const known = this.deps.frontier.find(url);
    if (known && known.depth > 0) this.promote(known);
    if (known?.reason === "robots") this.deps.store.hosts.expireRobots(hostOf(url));
    this.deps.urls.seed(url, schemeGuessed);
  }

  /** Takes a seed that another shard was given. Only a user's own word gives a host headers, or lets it be private. */
  addFromShard(seed: Seed): void {
    const known = this.deps.frontier.find(seed.url);
    if (known?.depth === 0) return;
    this.addSiteFromShard(originOf(seed.url));
    this.addSeed(seed, "found");
  }

  /** Brings into scope a site that another shard has. */
  addSiteFromShard(origin: string): void {
    this.deps.store.starts.add(origin, "found");
    this.deps.discovery.addSite(origin);
  }

  /** Stores an example's label, or with null clears it. Only the shard that owns its URL fetches it. */
  setExample(example: Seed, label: number[] | null): void {
    const { router, verdicts } = this.deps;
    if (!label) this.#clearExample(example.url);
    else if (router?.isForeign(example.url)) verdicts.setLabel(example.url, label);
    else this.#addExample(example, label, null);
  }

  /** Queues the http form of a seed or example whose https form Godwit guessed wrongly. */
  addOverHttp(guess: CrawlUrl): void {
    const { store, hostAccess, notices } = this.deps;
    const seed = { url: guess.url.replace(/^https/, "http"), schemeGuessed: false };
    if (guess.kind === "example") return this.#announceExample(seed, store.starts.labelOf(guess.url)!);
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

  /** Sets an example that this shard is the first to know of. */
  #announceExample({ url, schemeGuessed }: Seed, label: number[] | null): void {
    const { router } = this.deps;
    router?.broadcast({ type: "example", url, schemeGuessed, label });
    if (label && !router?.isForeign(url)) this.#addExample({ url, schemeGuessed }, label);
    else this.setExample({ url, schemeGuessed }, label);
  }

  #addExample({ url, schemeGuessed }: Seed, label: number[], role: StartRole | null = "example"): void {
    const { frontier, urls, store, verdicts } = this.deps;
    const known = frontier.find(url, "example");
    const isLearned = known && known.state !== "failed" && String(store.starts.labelOf(url)) === String(label);
    verdicts.setLabel(url, label);
    const lacksContent = verdicts.wantedWithoutContent(url);
    if (lacksContent) urls.refetchMarked(lacksContent);
    if (isLearned) return;
    if (role) this.#addOrigin(originOf(url), role);
    if (known && known.state !== "leased") store.pages.removeExample(known);
    urls.example(url, schemeGuessed);
  }

  #clearExample(url: string): void {
    const { frontier, urls, store, verdicts } = this.deps;
    if (!store.starts.labelOf(url)) return;
    verdicts.clearLabel(url);
    const known = frontier.find(url, "example");
    if (!known) return;
    if (known.state === "redirected") this.#announceExample({ url: known.detail!, schemeGuessed: false }, null);
    store.pages.removeExample(known);
    urls.withdrawExample(known);
  }

  #addOrigin(origin: string, role: StartRole): void {
    const { store, hostAccess, discovery, urlFilter, router } = this.deps;
    const url = `${origin}/`;
    if (router && role !== "example" && !urlFilter.inScope(url)) router.broadcast({ type: "site", url });
    store.starts.add(origin, role);
    hostAccess.add(origin, role);
    if (role !== "example") discovery.addSite(origin);
  }
}
