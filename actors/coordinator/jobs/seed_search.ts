import type { Searxng } from "../../../core/clients/searxng.ts";
import { DEFAULT_USER_AGENT } from "../../../core/config/options.ts";
import type { Plan } from "../../../core/config/plan.ts";
import { JobError, messageOf } from "../../../core/errors.ts";
import type { ReadonlyBudget } from "../../../core/frontier/budget.ts";
import type { Counters } from "../../../core/store/counters.ts";
import type { FormHunt } from "../../../ml/forms/hunt.ts";
import { queryFor } from "../../../ml/forms/queries.ts";
import type { Discovery } from "../discovery/links.ts";
import type { Seeds } from "../discovery/seeds.ts";
import type { Notices } from "../notices.ts";
import type { Outbox } from "../outbox.ts";
import type { Job } from "./job.ts";

interface Dependencies {
  counters: Counters;
  plan: Pick<Plan, "topics" | "scope" | "userAgent" | "proxy">;
  budget: ReadonlyBudget;
  hunt: FormHunt | undefined;
  seeds: Seeds;
  discovery: Discovery;
  outbox: Outbox;
  notices: Notices;
}

const RESULTS = 20;
const DELAY_MS = 1000;

/** Asks a SearXNG instance for seeds when a crawl has none, and for more sites when a hunt for forms runs low. */
export class SeedSearchJob implements Job {
  #searxng: Promise<Searxng> | undefined;
  #state: "idle" | "searching" | "failed" = "idle";

  constructor(private readonly url: string, private readonly deps: Dependencies) {}

  run(): boolean {
    const { hunt, plan, counters, budget, seeds } = this.deps;
    if (this.#state !== "idle") return this.#state === "failed";
    if (seeds.areLacking ?? !counters.sum("page")) this.#findSeeds();
    else if (hunt && plan.scope === "web" && budget.left > 0) this.#findSites();
    return this.#state === "idle";
  }

  #findSeeds(): void {
    const { plan: { topics }, seeds, notices, outbox } = this.deps;
    this.#state = "searching";
    outbox.later(async () => {
      const urls: string[] = [];
      for (const topic of topics) urls.push(...await this.#search(queryFor(topic)));
      return { urls, failed: (await this.#searxng)?.failedEngines };
    }, ({ urls, failed }) => {
      if (!urls.length) {
        const engines = failed ? `, and some of its engines failed (${failed})` : "";
        throw new JobError(`SearXNG found no page on the topic${engines}. Try other words, or give a seed URL.`);
      }
      for (const url of urls) seeds.addSeed({ url, schemeGuessed: false }, "found");
      notices.say("seeds", `SearXNG gave ${urls.length} seeds.`);
      this.#state = "idle";
    });
  }

  #findSites(): void {
    const { hunt, notices, outbox } = this.deps;
    const query = hunt!.nextQuery();
    if (query === undefined) return;
    this.#state = "searching";
    outbox.later(() => this.#search(query).catch(messageOf), (answer) => {
      this.#state = typeof answer === "string" ? "failed" : "idle";
      if (typeof answer === "string") return notices.say("searxng", `warning: ${answer} The hunt goes on without it.`);
      hunt!.addSearchResults(query, answer);
      for (const url of answer) this.deps.discovery.offer(url, 1);
    });
  }

  async #search(query: string): Promise<string[]> {
    return (await (this.#searxng ??= this.#connect())).search(query, RESULTS, this.deps.outbox.signal);
  }

  async #connect(): Promise<Searxng> {
    const { Searxng } = await import("../../../core/clients/searxng.ts");
    const fetcher = (await import("../../../core/http/socket_fetcher.ts")).createSocketFetcher();
    const { plan: { userAgent = DEFAULT_USER_AGENT, proxy }, outbox } = this.deps;
    outbox.signal.addEventListener("abort", () => fetcher.close());
    return new Searxng(fetcher, { url: this.url, userAgent, proxy, delayMs: DELAY_MS });
  }
}
