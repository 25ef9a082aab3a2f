import { InputError, JobError } from "../core/errors.ts";
import { checkSelectors } from "../core/fields/check.ts";
import { selectorsOf } from "../core/fields/selectors.ts";
import { parseSeed, type Seed } from "../core/input/seed.ts";
import type { GivenOptions } from "../core/config/options.ts";
import { findBrowser, requireBrowser } from "../core/render/find_browser.ts";
import { pack } from "../core/util/packing.ts";
import { checkExamples, makePlan, type Plan } from "../core/config/plan.ts";
import { basicLogin, readSecrets, type Secrets, secretsOf, writeSecrets } from "../core/config/secrets.ts";
import { explainCrawlFileError } from "../core/store/damage.ts";
import { hasCrawl, openForWriting } from "../core/store/folder.ts";
import type { Ending, Status } from "../core/store/status.ts";
import { explainStorageError } from "../core/store/storage_errors.ts";
import type { Store } from "../core/store/store.ts";
import { requireToken } from "../core/config/token.ts";
import { originOf } from "../core/url/normalize.ts";
import { checkHasTerms } from "../ml/text/query.ts";
import type { RunOptions } from "../actors/coordinator/run_config.ts";
import type { Starts } from "../actors/coordinator/discovery/seeds.ts";
import { LocalWorkers } from "../actors/cluster/local_workers.ts";
import { prepareEncoder } from "./encoder.ts";
import { preparePackages } from "./packages.ts";
import { Indexer } from "./search/indexer.ts";

/** How to run a crawl, beyond the options that its folder stores. */
export interface StartOptions extends RunOptions {
  /** From `Learner.save`. A crawl that has not learned anything yet starts from it. */
  learner?: Uint8Array;
  /** Crawls that share Workers share their agents, and politeness. By default a crawl starts its own. */
  workers?: LocalWorkers;
  /** False when the seeds come from someone who may not reach this machine's network. True by default. */
  trustsSeeds?: boolean;
  /** Aborting it stops the run. */
  signal?: AbortSignal;
}

/** Why a run ended, and the crawl's counts at that time. */
export interface RunResult {
  ending: Ending;
  status: Status;
}

/** A crawl that is running. */
export interface Crawl {
  /** Undefined once the crawl has ended. */
  status(): Status | undefined;
  /** Returns false if the crawl has ended. An example also sets the verdict on its page. */
  add(given: Pick<GivenOptions, "seeds" | "examples">): boolean;
  stop(): void;
  /** Settles once the folder is free again. */
  ended: Promise<RunResult>;
}

/**
 * Starts the crawl in `dir`, or resumes it with `given` laid over its stored options. Throws an `InputError` for wrong
 * options, and a `JobError` if the folder is in use or cannot be written.
 */
export async function startCrawl(
  dir: string,
  given: GivenOptions,
  { signal, ...options }: StartOptions,
): Promise<Crawl> {
  // A seed that is no URL fails here, before anything is made.
  startsOf(given);
  await checkSelectors(given);
  // A wrong call must not leave an empty crawl behind.
  const isNew = !hasCrawl(dir);
  const hooks = { notify: options.notify, signal };
  if (isNew) {
    checkNewCrawl(dir, given, options);
    browserFor(makePlan(given));
    await preparePackages(makePlan(given), hooks);
    await prepareEncoder(given.encoder, hooks);
    if (given.cluster) {
      await (await import("../actors/coordinator/shards/link.ts")).checkBeforeJoining(makePlan(given), hooks);
    }
  }
  await using cleanup = new AsyncDisposableStack();
  try {
    const store = cleanup.use(await openForWriting(dir));
    const { plan, secrets } = await resolveOptions(dir, store, given, options);
    const starts = startsOf(given, plan);
    const browser = browserFor(plan);
    if (!isNew) {
      await preparePackages(plan, hooks);
      await prepareEncoder(plan.encoder, hooks, store.settings.get("plan")?.encoder);
    }
    const shard = plan.shard === undefined ? undefined : cleanup.use(
      await (await import("../actors/coordinator/shards/shard.ts")).Shard.open(store, plan, { ...options, signal }),
    );
    saveLogins(dir, secrets, starts);
    markStaleTexts(store, plan);
    const rewritten = store.staleTexts.count
      ? await (await import("./stored_texts.ts")).renewTexts(store, plan, { ...options, signal })
      : [];
    const workers = options.workers ?? cleanup.adopt(new LocalWorkers(dir, plan.workers), (workers) => workers.close());
    if (plan.topics.length) workers.open("classifier");
    const channels = [workers.local, ...await workers.remote.reach(plan, cleanup)];
    // Loaded only now, so that the Workers load their code at the same time.
    const { Coordinator } = await import("../actors/coordinator/coordinator.ts");
    const coordinator = new Coordinator(
      { trustsSeeds: true, ...options, store, plan, secrets, starts, browser, rewritten, shard },
      { cluster: workers.cluster, channels, toSharedActor: (actor, message) => workers.toSharedActor(actor, message) },
    );
    const indexer = new Indexer(store, plan.encoder !== undefined, options.notify);
    const stop = (): void => {
      coordinator.stop();
      indexer.stop();
    };
    if (signal?.aborted) stop();
    signal?.addEventListener("abort", stop);
    cleanup.defer(() => signal?.removeEventListener("abort", stop));
    cleanup.defer(() => indexer.stop());
    const held = cleanup.move();
    return {
      status: () => held.disposed ? undefined : coordinator.status,
      add(more) {
        if (held.disposed) return false;
        const starts = startsOf(more, plan);
        checkExamples(more.examples ?? [], plan.topics);
        saveLogins(dir, secrets, starts);
        coordinator.add(starts);
        return true;
      },
      stop,
      ended: coordinator.ended
        .then(async (ending) => {
          const { status } = coordinator;
          if (ending.reason !== "stopped" && !options.examplesOnly) await indexer.finish();
          return { ending, status };
        })
        .finally(() => held.disposeAsync())
        .then(async (result) => {
          if (result.ending.reason !== "stopped" && !options.recrawl) await warnOfUnmatched(dir, plan, options.notify);
          return result;
        })
        .catch((error) => Promise.reject(explain(error, dir))),
    };
  } catch (error) {
    throw explain(error, dir);
  }
}

/** The new selectors are stored with the marks, so that a run that is killed leaves no text of unknown origin. */
function markStaleTexts(store: Store, { content, ignore }: Plan): void {
  const stored = store.settings.get("plan");
  const choiceOf = (plan: Partial<Plan>): string =>
    JSON.stringify(selectorsOf({ content: plan.content, ignore: plan.ignore }));
  if (!stored || choiceOf(stored) === choiceOf({ content, ignore })) return;
  store.transaction(() => {
    store.settings.set("plan", { ...stored, content, ignore });
    store.staleTexts.addAll();
  });
}

async function warnOfUnmatched(dir: string, plan: Plan, notify: StartOptions["notify"]): Promise<void> {
  const selectors = selectorsOf(plan);
  if (!selectors) return;
  for (const warning of await (await import("./unmatched.ts")).unmatchedWarnings(dir, selectors)) notify(warning);
}

function explain(error: unknown, dir: string): unknown {
  return explainCrawlFileError(explainStorageError(error, dir), dir);
}

/** Merges the given options with the stored ones. */
async function resolveOptions(
  dir: string,
  store: Store,
  given: GivenOptions,
  options: StartOptions,
): Promise<{ plan: Plan; secrets: Secrets }> {
  const stored = store.settings.get("plan");
  const { logins, webhookSecret, ...secretOptions } = readSecrets(dir);
  if (!stored) checkNewCrawl(dir, given, options);
  const plan = makePlan(given, stored && { ...stored, ...secretOptions });
  if (stored && !options.recrawl && !options.examplesOnly && !plan.shard) checkBudget(plan, store, options.notify);
  const secrets = { ...secretsOf(plan), logins, webhookSecret };
  // A cookie that a site has set replaces the user's of that name, and so would undo a new login.
  if (String(plan.header) !== String(secretOptions.header)) store.hosts.forgetCookies();
  if (plan.webhook) {
    const { webhookSecretFor } = await import("../core/config/webhook_secret.ts");
    secrets.webhookSecret = webhookSecretFor(plan.webhook, webhookSecret, dir, options.notify);
  }
  const { learner } = options;
  if (learner && store.settings.get("model")) {
    options.notify(`The crawl in ${dir} has a model already, and keeps it.`);
  } else if (learner) store.settings.set("learner", { saved: pack(learner), through: 0 });
  return { plan, secrets };
}

/** A spent budget is no error, since a program may resume with the same options. It is raised to what is spent. */
function checkBudget(plan: Plan, { counters }: Store, notify: StartOptions["notify"]): void {
  const spent = counters.sum("spent");
  if (plan.maxPages > spent) return;
  notify(`A budget of ${plan.maxPages} allows no new page: it is for the whole crawl, which has spent ${spent}.`);
  plan.maxPages = spent;
}

function saveLogins(dir: string, secrets: Secrets, { seeds }: Starts): void {
  for (const { url, credentials } of seeds) if (credentials) secrets.logins[originOf(url)] = basicLogin(credentials);
  writeSecrets(dir, secrets);
}

function checkNewCrawl(dir: string, given: GivenOptions, { examplesOnly, recrawl }: StartOptions): void {
  if (recrawl) throw new JobError(`There is no crawl in ${dir}. Name its folder with --dir.`);
  const plan = makePlan(given);
  const findsSeeds = plan.searxng && plan.topics.length;
  if (!given.seeds?.length && !examplesOnly && !findsSeeds) {
    const message = `There is no crawl to resume in ${dir}. Give a seed URL or --seeds FILE, or try --demo.`;
    throw new InputError(message, { field: "seeds" });
  }
  plan.topics.forEach(checkHasTerms);
  if (plan.agent.length) requireToken("A crawl with remote agents", "agent");
}

/** The browser for local agents. A crawl with remote agents may leave all rendering to those. */
function browserFor({ render, browser, agent, nats }: Plan): string | undefined {
  if (render === "never") return undefined;
  return agent.length || nats ? findBrowser(browser) : requireBrowser(browser);
}

function startsOf({ seeds = [], examples = [] }: GivenOptions, plan?: Plan): Starts {
  const keepsRoutes = plan !== undefined && plan.render !== "never";
  return {
    seeds: seeds.map((text, index) => seedOf(text, `seeds.${index}`, keepsRoutes)),
    examples: examples.map(({ url, topics }, index) => ({
      ...seedOf(url, `examples.${index}.url`, keepsRoutes),
      topics,
    })),
  };
}

function seedOf(text: string, field: string, keepsRoute: boolean): Seed {
  const seed = parseSeed(text, keepsRoute);
  if (seed) return seed;
  const shown = text.replace(/[^/\s]*@/, "").slice(0, 200);
  const message = `"${shown}" is not an http or https URL. If it is part of a topic, put the topic in quotes.`;
  throw new InputError(message, { field });
}
