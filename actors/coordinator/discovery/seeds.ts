import { type CrawlUrl, isFree, QUEUES } from "../../../core/frontier/crawl_url.ts";
import type { Seed } from "../../../core/input/seed.ts";
import type { StartRole } from "../../../core/store/starts.ts";
import { indexOfTopic } from "../../../core/config/topic.ts";
import { addressIn, isLocalhost, isPublicAddress } from "../../../core/url/address.ts";
import { originOf } from "../../../core/url/normalize.ts";
import type { Ledger } from "../ledger.ts";
import { verdictOfLabel } from "../results/user_verdict.ts";

export interface Starts {
  seeds: Seed[];
  examples: (Seed & { topics: string[] })[];
}

const TRIM_EVERY = 5000;

/** Queues what the user named. Returns how many seeds were new to the crawl. */
export function addSeeds(ledger: Ledger, { seeds, examples }: Starts): number {
  for (const example of examples) {
    addExample(ledger, example, [...new Set(example.topics.map((name) => indexOfTopic(ledger.plan.topics, name)))]);
  }
  return seeds.filter((seed, index) => {
    if (index % TRIM_EVERY === 0) ledger.frontier.trim();
    return addSeed(ledger, seed);
  }).length;
}

/** Puts the http form of a seed or example in the place of the https form that Godwit guessed. */
export function addSeedOverHttp(ledger: Ledger, guess: CrawlUrl): void {
  const seed = { url: guess.url.replace(/^https/, "http"), schemeGuessed: false };
  if (guess.kind === "example") return addExample(ledger, seed, ledger.store.starts.labelOf(guess.url)!);
  const { host, hostname } = new URL(seed.url);
  const address = addressIn(hostname);
  const isNearby = isLocalhost(hostname) || (address !== undefined && !isPublicAddress(address));
  addSeed(ledger, seed, isNearby ? "seed" : "fallback");
  if (!ledger.privileges.credentialsFor(host)?.httpsOnly) return;
  ledger.notices.say(
    "fallback",
    `${host} is tried without TLS, and so without your headers. To send them, give the seed as ${seed.url}`,
  );
}

/** Returns whether the URL is new to the crawl. */
export function addSeed(ledger: Ledger, { url, schemeGuessed }: Seed, role: StartRole = "seed"): boolean {
  const { frontier } = ledger;
  const known = frontier.find(url);
  ledger.addStart(originOf(url), role);
  const fields = {
    state: "queued",
    depth: 0,
    queue: QUEUES.seeds,
    priority: 0,
    guessed: Number(schemeGuessed),
  } as const;
  if (!known) frontier.add(url, "page", fields);
  else if (known.state === "skipped" || known.state === "failed" || known.state === "queued") {
    // A seed that failed gets another try whenever it is named again. It is paid for only once.
    const queue = isFree(known.queue) ? QUEUES.paid : fields.queue;
    frontier.update(known, { ...fields, queue, tries: 0, reason: null, detail: null });
  }
  return !known;
}

function addExample(ledger: Ledger, { url, schemeGuessed }: Seed, label: number[]): void {
  const { frontier, store } = ledger;
  const known = frontier.find(url, "example");
  if (known && known.state !== "failed" && String(store.starts.labelOf(url)) === String(label)) return;
  const entry = frontier.find(url);
  const page = entry && store.pages.find(entry.id);
  if (page) store.pages.restate(page, verdictOfLabel(label, ledger.plan.topics.length), ledger.keepsAll);
  ledger.addStart(originOf(url), "example");
  store.starts.setLabel(url, label);
  if (!known) frontier.add(url, "example", { queue: QUEUES.paid, guessed: Number(schemeGuessed) });
  else if (known.state !== "leased") {
    store.pages.removeExample(known);
    frontier.update(known, { state: "queued", tries: 0, reason: null, detail: null });
  }
}
