import { JobError, messageOf } from "../../../core/errors.ts";
import { DEFAULT_USER_AGENT } from "../../../core/config/options.ts";
import type { Searxng } from "../../../core/clients/searxng.ts";
import { queryFor } from "../../../ml/forms/queries.ts";
import type { Discovery } from "../discovery/links.ts";
import type { Ledger } from "../ledger.ts";
import { addSeed } from "../discovery/seeds.ts";
import type { Job } from "./job.ts";

const RESULTS = 20;
const DELAY_MS = 1000;

/** Asks a SearXNG instance for seeds when a crawl has none, and for more sites when a hunt for forms runs low. */
export class SeedSearchJob implements Job {
  #searxng: Promise<Searxng> | undefined;
  #state: "free" | "asking" | "broken" = "free";

  constructor(private readonly ledger: Ledger, private readonly discovery: Discovery, private readonly url: string) {}

  step(): boolean {
    const { hunt, plan, store, budget } = this.ledger;
    if (this.#state !== "free") return this.#state === "broken";
    if (!store.counters.sum("page")) this.#findSeeds();
    else if (hunt && plan.scope === "web" && budget.left > 0) this.#findSites();
    return this.#state === "free";
  }

  #findSeeds(): void {
    const { ledger } = this;
    const { plan: { topics }, notices, outbox } = ledger;
    this.#state = "asking";
    outbox.later(async () => {
      const urls: string[] = [];
      for (const topic of topics) urls.push(...await this.#search(queryFor(topic)));
      return urls;
    }, (urls) => {
      if (!urls.length) throw new JobError("SearXNG found no page on the topic. Try other words, or give a seed URL.");
      for (const url of urls) addSeed(ledger, { url, schemeGuessed: false }, "found");
      notices.say("seeds", `SearXNG gave ${urls.length} seeds.`);
      this.#state = "free";
    });
  }

  #findSites(): void {
    const { hunt, notices, outbox } = this.ledger;
    const query = hunt!.nextQuery();
    if (query === undefined) return;
    this.#state = "asking";
    outbox.later(() => this.#search(query).catch(messageOf), (answer) => {
      this.#state = typeof answer === "string" ? "broken" : "free";
      if (typeof answer === "string") return notices.say("searxng", `warning: ${answer} The hunt goes on without it.`);
      hunt!.addSearchResults(query, answer);
      for (const url of answer) this.discovery.offer(url, 1);
    });
  }

  async #search(query: string): Promise<string[]> {
    return (await (this.#searxng ??= this.#connect())).search(query, RESULTS, this.ledger.outbox.signal);
  }

  async #connect(): Promise<Searxng> {
    const { Searxng } = await import("../../../core/clients/searxng.ts");
    const fetcher = (await import("../../../core/http/socket_fetcher.ts")).createSocketFetcher();
    const { plan: { userAgent = DEFAULT_USER_AGENT, proxy }, outbox } = this.ledger;
    outbox.signal.addEventListener("abort", () => fetcher.close());
    return new Searxng(fetcher, { url: this.url, userAgent, proxy, delayMs: DELAY_MS });
  }
}
