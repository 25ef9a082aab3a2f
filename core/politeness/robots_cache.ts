import type { FetchRequest, FetchResponse } from "../http/fetcher.ts";
import { redirectTarget } from "../http/redirect.ts";
import { isSuccess } from "../http/status.ts";
import { LIMITS } from "../limits.ts";
import { FetchError } from "../fetch_error.ts";
import { decodeRobots, parseRobots, type Robots } from "./robots.ts";
import type { SavedHostState } from "./host_state.ts";

/** RFC 9309 §2.4 and §2.3.1.2. */
const MAX_AGE_MS = 24 * 3600 * 1000;
const MAX_REDIRECTS = 5;

type Fetch = (request: Pick<FetchRequest, "url" | "maxBytes" | "truncate" | "wantsBody">) => Promise<
  FetchResponse | undefined
>;

interface Cached {
  robots: Robots;
  fetchedAt: number;
  exists?: boolean;
}

/** An answer may show neither that the file exists nor that it is absent, as a 403 or a web page does. */
interface RobotsFile {
  text: string;
  exists: boolean;
  isAbsent: boolean;
}

const UNAVAILABLE: RobotsFile = { text: "", exists: false, isAbsent: false };

/** The robots.txt rules of one host, for each scheme, cached for 24 hours. */
export class RobotsCache {
  readonly #cached = new Map<string, Cached>();
  readonly #renewed = new Set<string>();
  readonly #fetching = new Map<string, Promise<Robots | undefined>>();
  #changed = false;

  /** `fetch` resolves to undefined if the host may not be requested now. `onRead` gets new rules before any caller. */
  constructor(private readonly fetch: Fetch, private readonly onRead: (robots: Robots) => void) {}

  get crawlDelayMs(): number {
    return Math.max(0, ...this.#cached.values().map(({ robots }) => robots.crawlDelayMs));
  }

  /**
   * Resolves to undefined if the host may not be requested now. Throws a `FetchError` while robots.txt is unreachable.
   */
  of(origin: string): Robots | Promise<Robots | undefined> {
    const cached = this.#cached.get(origin);
    if (cached && Date.now() - cached.fetchedAt < MAX_AGE_MS) return cached.robots;
    if (!this.#fetching.has(origin)) {
      this.#fetching.set(origin, this.#refresh(origin).finally(() => this.#fetching.delete(origin)));
    }
    return this.#fetching.get(origin)!;
  }

  /** Asks once more for rules that were read before the time `before`. Only a clear answer replaces them. */
  async renew(origin: string, before: number): Promise<void> {
    if ((this.#cached.get(origin)?.fetchedAt ?? before) >= before || this.#renewed.has(origin)) return;
    this.#renewed.add(origin);
    try {
      const file = await this.#download(`${origin}/robots.txt`, 0);
      if (file?.exists || file?.isAbsent) this.#store(origin, file);
    } catch (error) {
      if (!(error instanceof FetchError)) throw error;
    }
  }

  /** Has the rules read again before their next use. */
  expire(): void {
    for (const cached of this.#cached.values()) cached.fetchedAt = 0;
  }

  /** Whether rules were fetched since the last call. */
  takeChange(): boolean {
    const changed = this.#changed;
    this.#changed = false;
    return changed;
  }

  save(): SavedHostState["robots"] {
    return [...this.#cached].map(([origin, { robots, ...rest }]) => ({ origin, text: robots.compact, ...rest }));
  }

  restore(saved: SavedHostState["robots"]): void {
    for (const { origin, text, fetchedAt, exists } of saved) {
      const isNewer = fetchedAt > (this.#cached.get(origin)?.fetchedAt ?? -1);
      if (isNewer) this.#cached.set(origin, { robots: parseRobots(text), fetchedAt, exists });
    }
  }

  async #refresh(origin: string): Promise<Robots | undefined> {
    const file = await this.#download(`${origin}/robots.txt`, 0);
    return file && this.#store(origin, file);
  }

  #store(origin: string, { text, exists }: RobotsFile): Robots {
    const robots = parseRobots(text);
    this.#cached.set(origin, { robots, exists, fetchedAt: Date.now() });
    this.#changed = true;
    this.onRead(robots);
    return robots;
  }

  /** A robots.txt that is unavailable (§2.3.1.3) reads as empty. One that is unreachable (§2.3.1.4) throws. */
  async #download(url: string, hops: number): Promise<RobotsFile | undefined> {
    try {
      const response = await this.fetch({ url, maxBytes: LIMITS.robotsBytes, truncate: true, wantsBody: isSuccess });
      if (!response) return undefined;
      const { status, headers, body } = response;
      const next = redirectTarget(status, headers, url);
      if (next) return hops < MAX_REDIRECTS ? await this.#download(next, hops + 1) : UNAVAILABLE;
      if (status >= 500 || status === 429) throw new FetchError("http-status", `robots.txt answered ${status}`);
      const text = decodeRobots(body);
      return { text, exists: isSuccess(status) && !/^\s*</.test(text), isAbsent: status === 404 || status === 410 };
    } catch (error) {
      const reason = error instanceof FetchError && error.reason;
      if (reason === "bad-redirect" || reason === "bad-encoding" || (reason === "private-address" && hops)) {
        return UNAVAILABLE;
      }
      throw error;
    }
  }
}
