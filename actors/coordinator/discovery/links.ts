import { stateAfter } from "../../../core/frontier/url_filter.ts";
import { type CrawlUrl, QUEUES } from "../../../core/frontier/crawl_url.ts";
import type { Link } from "../../../core/html/page.ts";
import type { Reason } from "../../../core/fetch_error.ts";
import { countQueued } from "../../../core/store/status.ts";
import { followedLinks, type PageSummary, unpackLinks } from "../../../core/page_summary.ts";
import { normalizeUrl } from "../../../core/url/normalize.ts";
import type { Ledger } from "../ledger.ts";

/** After a new model, about this many of the best URLs are ranked again, and as many others in rotation. */
const RERANKED = 3000;
const RERANKED_IN_A_HUNT = 600;
const RERANKED_PER_ORIGIN = 500;
const RECALL_BATCH = 256;

interface Terms {
  /** A reason to refuse the URL that the URL itself does not show. */
  veto?: Reason;
  /** If the crawl has never seen the URL, it waits for a recrawl's round and not for the crawl's budget. */
  isNews?: boolean;
}

/** Puts the URLs that the crawl comes across into the frontier, and keeps their ranks up to date. */
export class Discovery {
  #rotation = 0;
  /** Set when there is a new model. */
  ranksAreStale = false;

  /** The origins of the pages that have made the strategy change its mind. */
  readonly #staleOrigins = new Set<string>();
  /** A recrawl of a crawl that had seen its whole site knows that every unseen URL is new. */
  readonly takesAllAsNews: boolean;

  constructor(private readonly ledger: Ledger) {
    this.takesAllAsNews = ledger.mode === "recrawl" && countQueued(ledger.store.counters) === 0;
  }

  /** Takes in a page's links. Returns a byte for each: 1 if the crawl may follow it. */
  follow(page: CrawlUrl, summary: PageSummary, links: Link[], isTrap?: (url: string) => boolean): Uint8Array {
    const { strategy } = this.ledger;
    const followed = new Uint8Array(links.length);
    const targets: CrawlUrl[] = [];
    const visit = {
      ...page,
      title: summary.title,
      scores: summary.scores,
      topics: summary.topics,
      forms: summary.forms,
      links: [] as Link[],
    };
    links.forEach((link, index) => {
      const target = this.#admit(link.url, page.depth + 1, {
        veto: this.#vetoOf(link, isTrap),
        isNews: this.takesAllAsNews,
      });
      if (!target) return;
      followed[index] = 1;
      targets.push(target);
      visit.links.push(link);
    });
    if (strategy.observe(visit)) this.#staleOrigins.add(page.origin);
    targets.forEach((target, index) => isRanked(target) && this.#rank(target, strategy.addLink(target, visit, index)));
    return followed;
  }

  /** Takes in the links of a page's newer version. The strategy has had its say on that page. */
  followAgain(page: CrawlUrl, links: Link[]): { followed: Uint8Array; hasNews: boolean } {
    const { frontier: { lastId }, mode } = this.ledger;
    const isNews = mode === "recrawl";
    const targets = links.map((link) => this.offer(link.url, page.depth + 1, { veto: this.#vetoOf(link), isNews }));
    const followed = Uint8Array.from(targets, (target) => Number(target !== undefined));
    return { followed, hasNews: targets.some((target) => target && target.id > lastId) };
  }

  /** Takes in a URL that no link describes, as from a sitemap. Returns its entry if the crawl may follow it. */
  offer(url: string, depth: number, terms: Terms = {}): CrawlUrl | undefined {
    const entry = this.#admit(url, depth, terms);
    if (entry && isRanked(entry)) this.#rank(entry);
    return entry;
  }

  /** Lets the strategy see again the pages on which its state rested before a restart. */
  recall(): void {
    const { strategy, store: { summaries, forms } } = this.ledger;
    const last = summaries.lastSerial;
    for (let serial = Math.max(0, last - (strategy.historySize ?? 0)); serial < last;) {
      for (const summary of summaries.after(serial, RECALL_BATCH)) {
        if (!summary.label) {
          strategy.observe({ ...summary, links: followedLinks(summary), forms: forms.firstSeenOn(summary.id) });
        }
        serial = summary.serial;
      }
    }
  }

  /** Judges a queued or skipped URL again, after the rules have changed. */
  reconsider(entry: CrawlUrl): void {
    const { urlFilter, frontier, plan } = this.ledger;
    if (entry.kind !== "page" || entry.depth === 0 || (entry.reason === "nofollow" && plan.robotsTags)) return;
    if (entry.state === "skipped") return void this.offer(entry.url, entry.depth);
    const reason = urlFilter.reasonToSkip(entry.url, entry.depth);
    if (reason) frontier.update(entry, { state: stateAfter(reason), reason });
  }

  rerankIfStale(): void {
    const { frontier, budget, mode, hunt } = this.ledger;
    const origins = [...this.#staleOrigins];
    if (!(this.ranksAreStale || origins.length) || !budget.left || mode === "recrawl") return;
    frontier.flush();
    // After each page, a hunt has news only of that page's site and of the order of the sites.
    const count = this.ranksAreStale || !hunt ? RERANKED : RERANKED_IN_A_HUNT;
    const queues = frontier.heads.queues.filter((queue) => queue >= 0);
    const heads = queues.flatMap((queue) => frontier.heads.of(queue)).sort((a, b) => b.priority - a.priority).slice(
      0,
      count / 4,
    );
    const originQueues = hunt
      ? origins.flatMap((origin) => [...queues, QUEUES.shelved].map((queue) => ({ queue, origin })))
      : [];
    const entries = new Set([
      ...heads.flatMap((head) => frontier.best(head, Math.ceil(count / heads.length))),
      ...originQueues.flatMap((originQueue) => frontier.best(originQueue, RERANKED_PER_ORIGIN)),
      ...frontier.queuedAfter(this.#rotation, count),
    ]);
    this.#rotation = this.#rotation + count < frontier.lastId ? this.#rotation + count : 0;
    this.ranksAreStale = false;
    this.#staleOrigins.clear();
    for (const entry of entries) if (isRanked(entry)) this.#rank(entry);
  }

  #vetoOf(link: Link, isTrap?: (url: string) => boolean): Reason | undefined {
    if (link.nofollow && this.ledger.plan.robotsTags) return "nofollow";
    if (isTrap?.(link.url)) return "trap";
  }

  /** Records a URL. Returns its entry if the crawl may follow it, or already has. */
  #admit(url: string, depth: number, { veto, isNews }: Terms): CrawlUrl | undefined {
    const { frontier, urlFilter } = this.ledger;
    let entry = frontier.find(url);
    if (entry && entry.state !== "skipped" && entry.reason !== "trap") {
      if (veto) return undefined;
      if (depth < entry.depth) this.#bringCloser(entry, depth);
      return entry;
    }
    // An agent's word is not taken for what a URL looks like.
    if (!entry && normalizeUrl(url) !== url) return undefined;
    depth = Math.min(depth, entry?.depth ?? depth);
    const reason = urlFilter.reasonToSkip(url, depth) ?? veto ?? null;
    const state = reason ? stateAfter(reason) : "queued";
    if (!entry) entry = frontier.add(url, "page", { state, depth, reason, queue: isNews && !reason ? QUEUES.news : 0 });
    else if (reason !== "nofollow" && (reason !== entry.reason || depth < entry.depth)) {
      frontier.update(entry, { state, depth, reason });
    }
    return reason ? undefined : entry;
  }

  /** Pages arrive out of order, so a shorter way to one may turn up late, and bring its links within `--max-depth`. */
  #bringCloser(entry: CrawlUrl, depth: number): void {
    const { frontier, plan, store } = this.ledger;
    frontier.update(entry, { depth });
    if (plan.maxDepth === undefined || entry.state !== "done") return;
    const summary = store.summaries.of(entry);
    for (const link of summary ? unpackLinks(summary.links) : []) {
      this.offer(link.url, depth + 1, { veto: this.#vetoOf(link) });
    }
  }

  #rank(entry: CrawlUrl, evidence: Uint8Array | null = entry.evidence): void {
    const rank = this.ledger.strategy.rank({ url: entry.url, depth: entry.depth, evidence });
    const { priority, queue } = rank.priority > -Infinity ? rank : { priority: 0, queue: QUEUES.shelved };
    const isSame = priority === entry.priority && queue === entry.queue && evidence === entry.evidence;
    if (!isSame) this.ledger.frontier.update(entry, { priority, queue, evidence });
  }
}

/** Seeds, and URLs that are paid for, go first whatever the strategy thinks. */
function isRanked({ state, queue }: CrawlUrl): boolean {
  return state === "queued" && (queue >= 0 || queue === QUEUES.shelved);
}
