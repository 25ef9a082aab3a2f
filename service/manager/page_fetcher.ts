import { LRUCache } from "lru-cache";
import type { GivenOptions } from "../../core/config/options.ts";
import type { PageMarkdown } from "../stored_page.ts";
import { KeyedQueue } from "./keyed_queue.ts";
import { checkPageUrl } from "./policy.ts";
import type { ManagerSettings } from "./runner.ts";

/** How one page is asked for. */
export interface PageRequest extends Pick<GivenOptions, "render"> {
  /** Whether a recent copy will do, so that the parts of a text come from one response. */
  mayReuse: boolean;
}

/** A page that was fetched, with the warnings of its fetch. */
export interface FetchedMarkdown extends PageMarkdown {
  notices: string[];
}

const RECENT = { max: 20, ttl: 10 * 60_000, maxSize: 20e6 };

/** Fetches single pages for a server's callers, under the same limits on addresses as their crawls. */
export class PageFetcher {
  readonly #hosts = new KeyedQueue();
  readonly #recent = new LRUCache<string, FetchedMarkdown>({
    ...RECENT,
    sizeCalculation: ({ markdown }) => markdown.length + 1,
  });

  constructor(private readonly settings: ManagerSettings) {}

  /** A page or a document. Each host is asked for one at a time. Throws a `UserError` that says why there is none. */
  async fetch(target: string, { render, mayReuse }: PageRequest, signal: AbortSignal): Promise<FetchedMarkdown> {
    const { allowPrivate, log } = this.settings;
    const { host } = await checkPageUrl(target, allowPrivate);
    const key = `${render} ${target}`;
    const recent = mayReuse && this.#recent.get(key);
    if (recent) return recent;
    const { getPage } = await import("../get.ts");
    const notices: string[] = [];
    const notify = (message: string): void => {
      notices.push(message);
      log(`${host}: ${message}`);
    };
    const { url, title, fetchedAt, reserved, markdown } = await this.#hosts.run(host, () => {
      signal.throwIfAborted();
      return getPage(target, { render, documents: true }, { trustsUrl: allowPrivate, notify, signal });
    });
    const page = { url, title, fetchedAt, reserved, markdown, notices };
    this.#recent.set(key, page);
    return page;
  }

  /** Resolves once no fetch is under way, so that no browser is left behind. */
  settled(): Promise<unknown> {
    return this.#hosts.settled();
  }
}
