import { existsSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { shardPlaceOf } from "../core/config/cluster.ts";
import { mergeOptions } from "../core/config/merged_options.ts";
import type { Plan } from "../core/config/plan.ts";
import { readSecrets, type Secrets, writeSecrets } from "../core/config/secrets.ts";
import { InputError, JobError, messageOf, UserError } from "../core/errors.ts";
import { CRAWL_FILE, hasCrawl, statusOf } from "../core/store/folder.ts";
import { LOCK_FILE, lockFolder } from "../core/store/lock.ts";
import { holdInput, type MergeInput, readInput } from "../core/store/merge/input.ts";
import { MergedFile } from "../core/store/merge/merged_file.ts";
import type { Fit } from "../core/store/merge/source.ts";
import { TopicOrder } from "../core/store/merge/topic_order.ts";
import type { Status } from "../core/store/status.ts";
import { explainStorageError } from "../core/store/storage_errors.ts";

/** How to run a merge. */
export interface MergeOptions {
  notify(message: string): void;
  /** Aborting it gives the merge up. */
  signal?: AbortSignal;
}

/** What a merge has made. */
export interface MergeResult {
  status: Status;
  /** How many pages gave way to another input's page of the same URL. */
  repeatedPages: number;
}

/**
 * Joins the crawls in `dirs` into a new one in `out`, and leaves them as they are. The work is done in a hidden folder,
 * so `out` gets a whole crawl or none. Throws an `InputError` if the crawls do not fit together, and a `JobError` if
 * one cannot be read, or `out` cannot be written.
 */
export async function mergeCrawls(dirs: string[], out: string, options: MergeOptions): Promise<MergeResult> {
  using held = new DisposableStack();
  for (const dir of dirs) held.use(holdInput(dir));
  checkFolders(dirs, out);
  // A folder that exists may be the root of another disk, to which nothing can be moved.
  const work = existsSync(out)
    ? resolve(out, ".merging")
    : join(dirname(resolve(out)), `.${basename(resolve(out))}.merging`);
  try {
    Deno.mkdirSync(work, { recursive: true });
    using _lock = await lockFolder(work).catch((cause) => {
      throw cause instanceof JobError ? new JobError(`Another merge is writing ${out}.`, { code: "conflict" }) : cause;
    });
    try {
      // What a killed merge has left.
      for (const name of readdirSync(work)) if (name !== LOCK_FILE) rmSync(join(work, name), { recursive: true });
      const { secrets, repeatedPages } = await build(dirs, work, options);
      await publish(join(work, "crawl"), out, secrets);
      return { status: await statusOf(out), repeatedPages };
    } finally {
      rmSync(work, { recursive: true, force: true });
    }
  } catch (error) {
    throw explain(error, out);
  }
}

function checkFolders(dirs: string[], out: string): void {
  const paths = dirs.map((dir) => realpathSync(join(dir, CRAWL_FILE)));
  paths.forEach((path, index) => {
    const first = paths.indexOf(path);
    if (first < index) throw new InputError(`${dirs[first]} and ${dirs[index]} are the same folder. Name it once.`);
  });
  checkHasNoCrawl(out);
}

function checkHasNoCrawl(out: string): void {
  if (!hasCrawl(out)) return;
  throw new InputError(`${out} holds a crawl already. Name a new folder with --dir.`, { code: "conflict" });
}

/** Makes the merged crawl file in the folder `crawl` under `work`. */
async function build(
  dirs: string[],
  work: string,
  { notify, signal }: MergeOptions,
): Promise<{ secrets: Secrets; repeatedPages: number }> {
  async function pause(): Promise<void> {
    await nextTurn();
    signal?.throwIfAborted();
  }
  async function run<Result>(steps: Generator<void, Result>): Promise<Result> {
    for (let step = steps.next();; step = steps.next()) {
      await pause();
      if (step.done) return step.value;
    }
  }

  const inputs: (MergeInput & { secrets: Secrets })[] = [];
  for (const [index, dir] of dirs.entries()) {
    inputs.push({ ...await readInput(dir, join(work, `input-${index}.sqlite`)), secrets: readSecrets(dir) });
    await pause();
  }
  const { plan, secrets, notices } = mergeOptions(inputs);
  notices.forEach((notice) => notify(notice));
  for (const { dir } of inputs.filter((input) => hasLinksUnderWay(input, inputs))) {
    notify(
      `warning: The merged crawl lacks some URLs that ${dir} has found for other shards. To get them, resume all shards until they end, and merge again.`,
    );
  }

  Deno.mkdirSync(join(work, "crawl"));
  using file = new MergedFile(join(work, "crawl"), join(work, "scratch.sqlite"));
  let repeatedPages = 0;
  for (const input of inputs) {
    const fit = { ...fitOf(input.plan, plan), isFirst: input === inputs[0], hasSameWebhook: Boolean(secrets.webhook) };
    const { pages, labels } = await run(file.add(input.location, fit));
    repeatedPages += pages;
    if (labels) notify(`warning: Labels of ${input.dir} that give way to those of a crawl named before it: ${labels}.`);
  }
  await run(file.reconcile(plan));
  // As when a crawl gets other headers: the cookies may belong to the session that those began.
  if (inputs.some((input) => input.secrets.header.length > secrets.header.length)) file.forgetCookies();
  file.seal({ ...plan, maxPages: Math.max(1, file.spent + plan.maxPages) });
  return { secrets, repeatedPages };
}

/** Whether a shard has batches that another of the inputs has not applied. */
function hasLinksUnderWay({ plan, shard: sender }: MergeInput, inputs: MergeInput[]): boolean {
  if (!sender) return false;
  const { index } = shardPlaceOf(plan.shard!);
  return inputs.some(({ plan, shard }) =>
    shard && (shard.folders[index] ?? sender.folder) === sender.folder &&
    shard.received[index] < sender.sent[shardPlaceOf(plan.shard!).index]
  );
}

function fitOf(input: Plan, merged: Plan): Pick<Fit, "topics" | "hasSameRanking" | "hasSameSelectors"> {
  const names = merged.topics.map(({ name }) => name);
  const selectorsOf = ({ content, ignore = [] }: Plan): string => JSON.stringify([content || "", ignore]);
  return {
    topics: new TopicOrder(input.topics.map(({ name }) => names.indexOf(name))),
    hasSameRanking: input.strategy === merged.strategy && input.goal === merged.goal,
    hasSameSelectors: selectorsOf(input) === selectorsOf(merged),
  };
}

/** One rename makes the crawl appear. */
async function publish(made: string, out: string, secrets: Secrets): Promise<void> {
  if (!existsSync(out)) {
    writeSecrets(made, secrets);
    return Deno.renameSync(made, resolve(out));
  }
  using _lock = await lockFolder(out);
  checkHasNoCrawl(out);
  // SQLite would apply the log of a crawl file that was deleted.
  for (const suffix of ["-wal", "-shm"]) rmSync(join(out, CRAWL_FILE + suffix), { force: true });
  writeSecrets(out, secrets);
  Deno.renameSync(join(made, CRAWL_FILE), join(out, CRAWL_FILE));
}

function explain(error: unknown, out: string): unknown {
  if (error instanceof UserError) return error;
  if (!/disk is full|no space left|quota exceeded|disk I\/O error|file too large/i.test(messageOf(error))) {
    return explainStorageError(error, out);
  }
  return new JobError(
    `There is no room for ${out}: its disk or the temporary folder is full, or a size limit is reached. Nothing was merged.`,
    { cause: error },
  );
}
