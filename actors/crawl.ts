import { InputError } from "../core/errors.ts";
import { parseSeed, type Seed } from "../core/input/seed.ts";
import type { GivenOptions } from "../core/options.ts";
import { pack } from "../core/packing.ts";
import { makePlan } from "../core/plan.ts";
import { basicLogin, readSecrets, writeSecrets } from "../core/secrets.ts";
import { holdsCrawl, openForWriting } from "../core/store/folder.ts";
import type { Ending, Status } from "../core/store/status.ts";
import { explainStorageError } from "../core/store/storage_errors.ts";
import { requireToken } from "../core/token.ts";
import { originOf } from "../core/url/normalize.ts";
import type { Starts } from "./coordinator/seeding.ts";
import { CLASSIFIER, Station } from "./hub/station.ts";

export interface CrawlSetting {
  /** Takes a line that the user should read now. */
  notify(message: string): void;
  retryFailed?: boolean;
  /** Fetch the examples and learn from them, but crawl no further. No seed is needed. */
  examplesOnly?: boolean;
  /** From `Learner.save`. A crawl that has not learned anything yet starts from it. */
  learner?: Uint8Array;
}

export interface Crawl {
  /** Nothing once the crawl has ended. */
  status(): Status | undefined;
  stop(): void;
  /** Settles once the folder is free again. */
  ended: Promise<{ ending: Ending; status: Status }>;
}

/** Starts the crawl in `dir`, or resumes it with `given` laid over its stored options. */
export async function startCrawl(dir: string, given: GivenOptions, setting: CrawlSetting): Promise<Crawl> {
  const { notify, learner, retryFailed = false, examplesOnly = false } = setting, starts = startsOf(given);
  // A wrong call must not leave an empty crawl behind.
  if (!holdsCrawl(dir)) checkNewCrawl(given, dir, examplesOnly);
  await using cleanup = new AsyncDisposableStack();
  try {
    const store = cleanup.use(await openForWriting(dir)), stored = store.settings.get("plan");
    if (!stored) checkNewCrawl(given, dir, examplesOnly);
    const { logins, ...secrets } = readSecrets(dir), plan = makePlan(given, stored && { ...stored, ...secrets });
    for (const { url, credentials } of starts.seeds) if (credentials) logins[originOf(url)] = basicLogin(credentials);
    writeSecrets(dir, { ...plan, logins });
    if (learner && !store.settings.get("model")) store.settings.set("learner", { saved: pack(learner), through: 0 });

    const station = cleanup.adopt(new Station(dir, plan.workers), (station) => station.close());
    if (plan.topics.length) station.startClassifier();
    const lines = [station.local, ...await station.remote.reach(plan, cleanup)];
    // Loaded only now, so that the Workers load their code at the same time.
    const { Coordinator } = await import("./coordinator/coordinator.ts");
    const coordinator = new Coordinator(
      { store, plan, logins, trustsSeeds: true, examplesOnly, notify },
      { hub: station.hub, lines, toClassifier: (message) => station.local.send(CLASSIFIER, message) },
      starts,
      { retryFailed },
    );
    const held = cleanup.move();
    const ended = coordinator.ended
      .then((ending) => ({ ending, status: coordinator.status }))
      .finally(() => held.disposeAsync())
      .catch((error) => Promise.reject(explainStorageError(error, dir)));
    return { status: () => held.disposed ? undefined : coordinator.status, stop: () => coordinator.stop(), ended };
  } catch (error) {
    throw explainStorageError(error, dir);
  }
}

function checkNewCrawl(given: GivenOptions, dir: string, examplesOnly: boolean): void {
  if (!given.seeds?.length && !examplesOnly) {
    throw new InputError(`There is no crawl to resume in ${dir}. Give a seed URL or --seeds FILE, or try --demo.`);
  }
  if (makePlan(given).agent.length) requireToken("--agent");
}

function startsOf({ seeds = [], examples = [] }: GivenOptions): Starts {
  return { seeds: seeds.map(seedOf), examples: examples.map(({ url, topics }) => ({ ...seedOf(url), topics })) };
}

function seedOf(text: string): Seed {
  const seed = parseSeed(text);
  if (seed) return seed;
  const shown = text.replace(/[^/\s]*@/, "").slice(0, 200);
  throw new InputError(`"${shown}" is not an http or https URL. If it is part of a topic, put the topic in quotes.`);
}
