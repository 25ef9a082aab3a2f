import type { FetchRequest, FetchResponse } from "../http/fetcher.ts";
import { redirectTarget } from "../http/redirect.ts";
import { isSuccess } from "../http/status.ts";
import { LIMITS } from "../limits.ts";
import { FetchError } from "../fetch_error.ts";
import { decodeRobots, parseRobots, type Robots } from "./robots.ts";
import type { SavedHostState } from "./host_state.ts";

/** RFC 9309 §2.4 and §2.3.1.2. */
const FRESH_MS = 24 * 3600 * 1000;
const REDIRECTS = 5;

type Ask = (request: Pick<FetchRequest, "url" | "maxBytes" | "truncate" | "wantsBody">) => Promise<
  FetchResponse | undefined
>;

/** The robots.txt rules of one host, for each scheme that it is asked by. */
export class RobotsCache {
  readonly #known = new Map<string, { robots: Robots; fetchedAt: number }>();
  readonly #fetching = new Map<string, Promise<Robots | undefined>>();
  #changed = false;

  /** `ask` resolves to nothing if the host may not be asked now. */
  constructor(private readonly ask: Ask) {}

  get crawlDelayMs(): number {
    return Math.max(0, ...this.#known.values().map(({ robots }) => robots.crawlDelayMs));
  }

  /** Resolves to nothing if the host may not be asked now. Throws a `FetchError` while robots.txt is unreachable. */
  of(origin: string): Robots | Promise<Robots | undefined> {
    const known = this.#known.get(origin);
    if (known && Date.now() - known.fetchedAt < FRESH_MS) return known.robots;
    if (!this.#fetching.has(origin)) {
      this.#fetching.set(origin, this.#refresh(origin).finally(() => this.#fetching.delete(origin)));
    }
    return this.#fetching.get(origin)!;
  }

  /** Whether rules were fetched since the last call. */
  takeChange(): boolean {
    const changed = this.#changed;
    this.#changed = false;
    return changed;
  }

  save(): SavedHostState["robots"] {
    return [...this.#known].map(([origin, { robots, fetchedAt }]) => ({ origin, text: robots.compact, fetchedAt }));
  }

  restore(saved: SavedHostState["robots"]): void {
    for (const { origin, text, fetchedAt } of saved) {
      const isNewer = fetchedAt > (this.#known.get(origin)?.fetchedAt ?? -1);
      if (isNewer) this.#known.set(origin, { robots: parseRobots(text), fetchedAt });
    }
  }

  async #refresh(origin: string): Promise<Robots | undefined> {
    const text = await this.#download(`${origin}/robots.txt`, 0);
    if (text === undefined) return undefined;
    const robots = parseRobots(text);
    this.#known.set(origin, { robots, fetchedAt: Date.now() });
    this.#changed = true;
    return robots;
  }

  /** A robots.txt that is unavailable (§2.3.1.3) reads as empty. One that is unreachable (§2.3.1.4) throws. */
  async #download(url: string, hops: number): Promise<string | undefined> {
    try {
      const response = await this.ask({ url, maxBytes: LIMITS.robotsBytes, truncate: true, wantsBody: isSuccess });
      if (!response) return undefined;
      const { status, headers, body } = response;
      const next = redirectTarget(status, headers, url);
      if (next) return hops < REDIRECTS ? await this.#download(next, hops + 1) : "";
      if (status >= 500 || status === 429) throw new FetchError("http-status", `robots.txt answered ${status}`);
      return decodeRobots(body);
    } catch (error) {
      const reason = error instanceof FetchError && error.reason;
      if (reason === "bad-redirect" || reason === "bad-encoding" || (reason === "private-address" && hops)) return "";
      throw error;
    }
  }
}
