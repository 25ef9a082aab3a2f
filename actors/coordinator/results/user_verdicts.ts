import type { Plan } from "../../../core/config/plan.ts";
import { JobError } from "../../../core/errors.ts";
import type { CrawlUrl } from "../../../core/frontier/crawl_url.ts";
import type { ReadonlyFrontier } from "../../../core/frontier/frontier.ts";
import type { StoredPage } from "../../../core/store/pages.ts";
import type { Store } from "../../../core/store/store.ts";
import type { Verdict } from "../../../ml/contracts.ts";
import { verdictOf } from "../../../ml/relevance/verdict.ts";
import type { RunOptions } from "../run_config.ts";
import type { ValidPage } from "./validate.ts";

interface Dependencies {
  store: Pick<Store, "starts" | "pages">;
  plan: Pick<Plan, "topics">;
  frontier: ReadonlyFrontier;
  scorer: RunOptions["scorer"];
  keepsAll: boolean;
}

/** Lets the user's label, or else the user's scorer, overrule the relevance model. */
export class UserVerdicts {
  constructor(private readonly deps: Dependencies) {}

  /** Stores the indexes of the topics that the user gave a URL, and applies them to its page if that is fetched. */
  setLabel(url: string, label: number[]): void {
    const { store, keepsAll } = this.deps;
    const page = this.#pageAt(url);
    const isFirst = !store.starts.labelOf(url);
    store.starts.setLabel(url, label);
    if (!page) return;
    if (isFirst) store.starts.setOverruled(url, page);
    store.pages.update(page, this.#verdictOf(label), keepsAll);
  }

  /** Gives a page back the verdict that it had without its label, until the classifier has judged it again. */
  clearLabel(url: string): void {
    const { store, keepsAll } = this.deps;
    const page = this.#pageAt(url);
    const overruled = store.starts.clearLabel(url);
    if (page && overruled) store.pages.update(page, overruled, keepsAll);
  }

  /** The entry of a URL whose page is relevant, and would be kept if its content were stored. */
  wantedWithoutContent(url: string): CrawlUrl | undefined {
    const page = this.#pageAt(url);
    const isWanted = page?.topics.length && !(page.hasContent || page.noindex || page.gone);
    return isWanted ? this.deps.frontier.find(url) : undefined;
  }

  /** Returns the page with the user's verdict, if there is one. Throws a `JobError` for a score outside 0 to 1. */
  apply(page: ValidPage, hadContent: boolean): ValidPage {
    const { plan, store, keepsAll, scorer } = this.deps;
    const { summary, details } = page;
    const label = plan.topics.length ? store.starts.labelOf(summary.url) : undefined;
    if (label) {
      if (!scorer) store.starts.setOverruled(summary.url, summary);
      return { ...page, summary: { ...summary, ...this.#verdictOf(label) } };
    }
    if (!scorer || !details) return page;

    const text = { url: summary.url, title: summary.title, description: details.description, text: details.text };
    const scores = plan.topics.map(({ name }) => scorer(text, name));
    const wrong = scores.findIndex((score) => !(typeof score === "number" && score >= 0 && score <= 1));
    if (wrong >= 0) {
      throw new JobError(`The scorer gave ${scores[wrong]} for ${summary.url}. It must give a number from 0 to 1.`);
    }
    const { topics } = verdictOf(scores);
    return {
      ...page,
      summary: { ...summary, scores, topics },
      details: topics.length || keepsAll || hadContent ? details : undefined,
    };
  }

  #pageAt(url: string): StoredPage | undefined {
    const entry = this.deps.frontier.find(url);
    return entry && this.deps.store.pages.find(entry.id);
  }

  #verdictOf(label: number[]): Verdict {
    return { topics: label, scores: this.deps.plan.topics.map((_, topic) => Number(label.includes(topic))) };
  }
}
