// The second stage: the search of one site for its forms.
import type { HuntSettings } from "../../core/forms/options.ts";
import { signatureOf } from "../../core/forms/signature.ts";
import type { Link } from "../../core/html/page.ts";
import type { Visit } from "../contracts.ts";
import { folderOf, type Lead, type LinkRanker, signsOfLink } from "./link_ranker.ts";
import { LinkTree } from "./link_tree.ts";

/** A site keeps this many leads more than it may still fetch. */
const SPARE_LEADS = 30;
/** Each page in a folder makes the next one there worth less. */
const CROWDING = 0.15;
/** Several of a site's links may be fetched at once, though the first may make the others needless. */
const FALL_OFF = 0.7;
const FALLS = 6;
/** What a further form is worth once a site has given a search box, or a database's form. */
const WORTH_AFTER = { "search-box": 0.4, "database": 0.25 };
/** A site's front page shows what the site is about, and has its menus. */
const HOME_WORTH = 0.5;
/** However dull the links of a site without a form yet, together they keep this chance of leading to one. */
const HOPE = 0.5;

interface Level {
  pages: number;
  formless: number;
}

/** One key for the spellings between which sites commonly redirect. */
function pageKeyOf(url: string): string {
  return url.replace(/^https?:\/\/(www\.)?/, "").replace(/\/(index\.\w+)?$/, "");
}

export function isHome(url: string): boolean {
  return !pageKeyOf(url).includes("/");
}

export class Exploration {
  readonly #leads = new Map<string, Lead>();
  readonly #fetched = new Set<string>();
  readonly #signatures = new Set<string>();
  readonly #tree = new LinkTree();
  readonly #levels: Level[] = [];
  #formWorth = 1;
  #hope = HOPE;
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
  take(visit: Visit, links: Link[], newSites: number): void {
    const key = pageKeyOf(visit.url);
    const lead = this.#leads.get(key);
    // A seed, or the target of a redirect, had no lead.
    const depth = lead?.depth ?? Math.max(0, visit.depth - this.entryDepth);
    const hasForm = this.#takeForms(visit, depth);
    const level = this.#levels[depth] ??= { pages: 0, formless: 0 };
    level.pages++;
    if (!hasForm) level.formless++;
    this.#leads.delete(key);
    this.#fetched.add(key);
    this.#tree.add(folderOf(visit.url));
    if (lead && depth) this.ranker.learn(lead, { hasForm, newSites });
    this.offer(links, depth + 1, depth ? lead : undefined);
  }

  offer(links: Link[], depth: number, before?: Lead): void {
    for (const [folder, siblings] of Map.groupBy(links, ({ url }) => folderOf(url))) {
      for (const link of siblings) {
        const key = pageKeyOf(link.url);
        const linkDepth = isHome(link.url) ? 0 : depth;
        if (this.#fetched.has(key) || linkDepth >= (this.#leads.get(key)?.depth ?? this.settings.siteDepth + 1)) {
          continue;
        }
        this.#leads.set(key, { depth: linkDepth, folder, signs: signsOfLink(link, depth, siblings.length), before });
      }
    }
    const room = this.settings.sitePages - this.#fetched.size;
    const most = room > 0 ? room + SPARE_LEADS : 0;
    if (this.#leads.size > most) { for (const { key } of this.#appraised(1).slice(most)) this.#leads.delete(key); }
  }

  /** The forms that a fetch of the URL may be expected to bring, by the last plan. Zero if the site is left before it. */
  worthOf(url: string): number {
    return this.#plan.get(pageKeyOf(url)) ?? 0;
  }

  /** Puts the leads in order, as far as the stop-early rules reach if none of them has a form. */
  plan(siteWorth: number): void {
    const { depthPages, formlessPages, sitePages } = this.settings;
    const tree = new LinkTree(this.#tree);
    const planned: number[] = [];
    const chosen: [string, number][] = [];
    for (const { key, lead: { depth, folder }, worth } of this.#appraised(siteWorth)) {
      const { pages = 0, formless = 0 } = this.#levels[depth] ?? {};
      const ahead = planned[depth] ?? 0;
      if (pages + ahead >= depthPages || formless + ahead >= formlessPages) continue;
      planned[depth] = ahead + 1;
      chosen.push([key, worth / (1 + CROWDING * tree.crowdIn(folder))]);
      tree.add(folder);
    }
    const best = chosen.sort((a, b) => b[1] - a[1]).slice(0, Math.max(0, sitePages - this.#fetched.size));
    this.#plan = new Map(best.map(([key, worth], place) => [key, worth * FALL_OFF ** Math.min(place, FALLS)]));
  }

  /** The leads, best first. `siteWorth` is what a page of links to new sites is worth, in forms. */
  #appraised(siteWorth: number): { key: string; lead: Lead; worth: number }[] {
    const chances = Array.from(this.#leads.values(), (lead) => this.ranker.chanceOfForm(lead));
    const scale = this.#formWorth * Math.max(1, this.#hope / chances.reduce((sum, chance) => sum + chance, 0));
    return Array.from(this.#leads, ([key, lead], i) => {
      const worth = scale * chances[i] + siteWorth * this.ranker.chanceOfSites(lead);
      return { key, lead, worth: lead.depth ? worth : HOME_WORTH };
    }).sort((a, b) => b.worth - a.worth);
  }

  /** Whether the page has a form that the site had not shown before. */
  #takeForms({ url, forms = [] }: Visit, depth: number): boolean {
    let hasNew = false;
    for (const form of forms) {
      const { target, look } = signatureOf(form, url);
      if (this.#signatures.has(target) || (look && this.#signatures.has(look))) continue;
      this.#signatures.add(target).add(look ?? target);
      this.#formWorth = Math.min(this.#formWorth, WORTH_AFTER[form.type]);
      // Most sites have a search box on every page, which says nothing of what lies further in.
      if (depth || form.type === "database") this.#hope = 0;
      hasNew = true;
    }
    return hasNew;
  }
}
