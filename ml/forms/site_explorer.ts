// The second stage: the search of one site for its forms.
import type { HuntSettings } from "../../core/forms/options.ts";
import { signatureOf } from "../../core/forms/signature.ts";
import type { Link } from "../../core/html/page.ts";
import type { Visit } from "../contracts.ts";
import { featuresOfLink, folderOf, type LinkRanker, type SiteLink } from "./link_ranker.ts";
import { LinkTree } from "./link_tree.ts";

/** A site keeps this many links more than it may still fetch. */
const SPARE_LINKS = 30;
/** Each page in a folder makes the next one there worth less. */
const FOLDER_PENALTY = 0.15;
/** Several of a site's links may be fetched at once, though the first may make the others needless. */
const RANK_DECAY = 0.7;
const MAX_DECAY_STEPS = 6;
/** What a further form is worth once a site has given a search box, or a database's form. */
const NEXT_FORM_VALUE = { "search-box": 0.4, "database": 0.25 };
/** A site's front page shows what the site is about, and has its menus. */
const HOME_PAGE_VALUE = 0.5;
/** Until a site has given a form, its links together keep at least this probability of leading to one. */
const MIN_FORM_PROBABILITY = 0.5;

interface Level {
  pages: number;
  formless: number;
}

/** One key for the spellings between which sites commonly redirect. */
function pageKeyOf(url: string): string {
  return url.replace(/^https?:\/\/(www\.)?/, "").replace(/\/(index\.\w+)?$/, "");
}

/** Whether the URL is a site's home page. */
export function isHome(url: string): boolean {
  return !pageKeyOf(url).includes("/");
}

/** Chooses which pages of one site to fetch, within the stop-early limits. */
export class SiteExplorer {
  readonly #links = new Map<string, SiteLink>();
  readonly #fetched = new Set<string>();
  readonly #signatures = new Set<string>();
  readonly #tree = new LinkTree();
  readonly #levels: Level[] = [];
  #formValue = 1;
  #minFormProbability = MIN_FORM_PROBABILITY;
  #plan = new Map<string, number>();

  /** `entryDepth` is how far from the seeds the site was entered. */
  constructor(
    private readonly settings: HuntSettings,
    private readonly ranker: LinkRanker,
    private readonly entryDepth: number,
  ) {}

  get hasForm(): boolean {
    return this.#signatures.size > 0;
  }

  /** Takes in a page of the site, and those of its links that stay there. */
  addPage(visit: Visit, links: Link[], newSites: number): void {
    const key = pageKeyOf(visit.url);
    const siteLink = this.#links.get(key);
    // A seed, or the target of a redirect, was not reached by a known link.
    const depth = siteLink?.depth ?? Math.max(0, visit.depth - this.entryDepth);
    const hasForm = this.#addForms(visit, depth);
    const level = this.#levels[depth] ??= { pages: 0, formless: 0 };
    level.pages++;
    if (!hasForm) level.formless++;
    this.#links.delete(key);
    this.#fetched.add(key);
    this.#tree.add(folderOf(visit.url));
    if (siteLink && depth) this.ranker.learn(siteLink, { hasForm, newSites });
    this.addLinks(links, depth + 1, depth ? siteLink : undefined);
  }

  /** Adds links into the site, `depth` links from its entry, and keeps only the best. */
  addLinks(links: Link[], depth: number, parent?: SiteLink): void {
    for (const [folder, siblings] of Map.groupBy(links, ({ url }) => folderOf(url))) {
      for (const link of siblings) {
        const key = pageKeyOf(link.url);
        const linkDepth = isHome(link.url) ? 0 : depth;
        if (this.#fetched.has(key) || linkDepth >= (this.#links.get(key)?.depth ?? this.settings.siteDepth + 1)) {
          continue;
        }
        this.#links.set(key, {
          depth: linkDepth,
          folder,
          features: featuresOfLink(link, depth, siblings.length),
          parent,
        });
      }
    }
    const room = this.settings.sitePages - this.#fetched.size;
    const most = room > 0 ? room + SPARE_LINKS : 0;
    if (this.#links.size > most) { for (const { key } of this.#rankedLinks(1).slice(most)) this.#links.delete(key); }
  }

  /** The forms that a fetch of the URL may be expected to bring, by the last plan. Zero if the site is left before it. */
  expectedValueOf(url: string): number {
    return this.#plan.get(pageKeyOf(url)) ?? 0;
  }

  /** Puts the links in order, as far as the stop-early rules reach if none of them has a form. */
  plan(centrePageValue: number): void {
    const { depthPages, formlessPages, sitePages } = this.settings;
    const tree = new LinkTree(this.#tree);
    const planned: number[] = [];
    const chosen: [string, number][] = [];
    for (const { key, siteLink: { depth, folder }, value } of this.#rankedLinks(centrePageValue)) {
      const { pages = 0, formless = 0 } = this.#levels[depth] ?? {};
      const ahead = planned[depth] ?? 0;
      if (pages + ahead >= depthPages || formless + ahead >= formlessPages) continue;
      planned[depth] = ahead + 1;
      chosen.push([key, value / (1 + FOLDER_PENALTY * tree.meanPagesOnPath(folder))]);
      tree.add(folder);
    }
    const best = chosen.sort((a, b) => b[1] - a[1]).slice(0, Math.max(0, sitePages - this.#fetched.size));
    this.#plan = new Map(
      best.map(([key, value], place) => [key, value * RANK_DECAY ** Math.min(place, MAX_DECAY_STEPS)]),
    );
  }

  /** The links, best first. `centrePageValue` is what a page of links to new sites is worth, in forms. */
  #rankedLinks(centrePageValue: number): { key: string; siteLink: SiteLink; value: number }[] {
    const probabilities = Array.from(this.#links.values(), (siteLink) => this.ranker.formProbability(siteLink));
    const scale = this.#formValue *
      Math.max(1, this.#minFormProbability / probabilities.reduce((sum, probability) => sum + probability, 0));
    return Array.from(this.#links, ([key, siteLink], i) => {
      const value = scale * probabilities[i] + centrePageValue * this.ranker.newSitesProbability(siteLink);
      return { key, siteLink, value: siteLink.depth ? value : HOME_PAGE_VALUE };
    }).sort((a, b) => b.value - a.value);
  }

  /** Whether the page has a form that the site had not shown before. */
  #addForms({ url, forms = [] }: Visit, depth: number): boolean {
    let hasNew = false;
    for (const form of forms) {
      const { target, look } = signatureOf(form, url);
      if (this.#signatures.has(target) || (look && this.#signatures.has(look))) continue;
      this.#signatures.add(target).add(look ?? target);
      this.#formValue = Math.min(this.#formValue, NEXT_FORM_VALUE[form.type]);
      // Most sites have a search box on every page, which says nothing of what lies further in.
      if (depth || form.type === "database") this.#minFormProbability = 0;
      hasNew = true;
    }
    return hasNew;
  }
}
