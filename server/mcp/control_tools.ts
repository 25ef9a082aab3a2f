// The tools that start, follow and stop crawls.
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { count, duration } from "../../core/config/quantities.ts";
import type { CrawlManager } from "../../service/manager/crawl_manager.ts";
import { crawlSchema, type CrawlView } from "../../service/schemas/crawl.ts";
import { newCrawlSchema, recrawlSchema, resumeSchema } from "../../service/schemas/requests.ts";
import { clip, crawlId, defineTool, paging, readFitting, READS_STORE, type Tool } from "./tool.ts";

/** Clients commonly give up on a call after 60 s. */
const MOST_WAIT_SECONDS = 50;
const POLL_MS = 200;
const NOTICES_SHOWN = 5;
const TOPICS_SHOWN = 50;

const FETCHES = { readOnlyHint: false, destructiveHint: false, idempotentHint: false, openWorldHint: true };

const briefSchema = crawlSchema.pick({ id: true, state: true }).extend({
  topics: z.array(z.string()),
  kept: z.int().describe("pages that search and read can give"),
});

const progressSchema = briefSchema.extend({
  ...crawlSchema.pick({ activity: true, readOnly: true, problems: true, advice: true }).shape,
  notices: z.array(z.string()).describe("the latest messages of its run"),
  status: crawlSchema.shape.status.unwrap().pick({
    ...{ state: true, maxPages: true, requested: true, pages: true, relevant: true, queued: true, failed: true },
    ...{ skipped: true, shells: true, hosts: true, revisits: true, changes: true, waits: true },
  }).nullable().describe("its counts; null if the crawl's file cannot be read"),
});

function briefOf({ id, state, options, status }: CrawlView): z.output<typeof briefSchema> {
  const topics = (options?.topics ?? []).slice(0, TOPICS_SHOWN).map(({ name }) => clip(name));
  return { id, state, topics, kept: status?.kept ?? 0 };
}

async function progressOf(crawls: CrawlManager, id: string): Promise<z.output<typeof progressSchema>> {
  const view = await crawls.view(id);
  const notices = view.notices.slice(-NOTICES_SHOWN).map(({ message }) => clip(message, 1000));
  return { ...view, ...briefOf(view), notices, problems: view.problems.map((problem) => clip(problem, 1000)) };
}

const crawl = defineTool({
  name: "crawl",
  title: "Start a crawl",
  description: "Start crawling from `seeds`, and get the crawl's id at once. With a `topic`, it follows the most " +
    "promising links first and keeps the relevant pages; without one, it keeps all. By default it stays on the " +
    "seeds' sites, obeys robots.txt, asks each host for two pages a second, and ends after 1000 pages: set " +
    "`maxPages` to what the task needs. Follow it with status. Its pages can be searched and read while it runs. " +
    "For a single page, use read.",
  annotations: FETCHES,
  input: newCrawlSchema,
  output: progressSchema,
  run: async (crawls, { id, ...options }) => progressOf(crawls, await crawls.create(options, id)),
});

const status = defineTool({
  name: "status",
  title: "Follow a crawl",
  description: "Get a crawl's state (running, paused, done or failed), its counts, and its problems. With `wait`, " +
    "the answer comes as soon as the crawl no longer runs, or else after that long.",
  annotations: READS_STORE,
  input: z.strictObject({
    id: crawlId,
    wait: duration().default(0).describe(`seconds to wait for its end; more than ${MOST_WAIT_SECONDS} counts as that`),
  }),
  output: progressSchema,
  async run(crawls, { id, wait }, signal) {
    const deadline = performance.now() + 1000 * Math.min(wait, MOST_WAIT_SECONDS);
    while (true) {
      const progress = await progressOf(crawls, id);
      if (progress.state !== "running" || performance.now() >= deadline) return progress;
      await sleep(POLL_MS, undefined, { signal });
    }
  },
});

const list = defineTool({
  name: "list",
  title: "List the crawls",
  description: "List the stored crawls by id, with their topics. Look here before you crawl: one may already hold " +
    "the pages that you need.",
  annotations: READS_STORE,
  input: z.strictObject({
    ...paging,
    limit: count(1, 200).default(50).describe("most items, up to 200 (default: 50)"),
  }),
  output: z.object({ items: z.array(briefSchema), next: z.int().nullable().describe("the cursor of what follows") }),
  async run(crawls, { limit, cursor = 0 }) {
    const all = (await crawls.list()).map(briefOf);
    return readFitting(limit, (limit) => {
      const end = cursor + limit;
      return Promise.resolve({ items: all.slice(cursor, end), next: end < all.length ? end : null });
    });
  },
});

const stop = defineTool({
  name: "stop",
  title: "Stop a crawl",
  description: "End a crawl or its recrawl. All that it has fetched is kept, and resume can take it up again.",
  annotations: { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: false },
  input: z.strictObject({ id: crawlId }),
  output: progressSchema,
  async run(crawls, { id }) {
    await crawls.stop(id);
    return progressOf(crawls, id);
  },
});

const resume = defineTool({
  name: "resume",
  title: "Resume a crawl",
  description: "Go on with a crawl that is paused or was stopped. One that has spent its budget needs a larger " +
    "`maxPages`. The answer comes at once: follow the crawl with status.",
  annotations: FETCHES,
  input: z.strictObject({
    id: crawlId,
    maxPages: count(1).optional().describe("a new budget for the whole crawl, counting what is spent"),
    render: resumeSchema.shape.render.unwrap().optional().describe(
      "auto brings the pages that status counts as shells",
    ),
    retryFailed: resumeSchema.shape.retryFailed,
  }),
  output: progressSchema,
  async run(crawls, { id, retryFailed, ...options }) {
    await crawls.run(id, options, { retryFailed });
    return progressOf(crawls, id);
  },
});

const recrawl = defineTool({
  name: "recrawl",
  title: "Look for changes",
  description: "Revisit a crawl's pages once, to bring them up to date: those that are due, or with `all` every " +
    "one. The answer comes at once. When status shows that it has ended, changes lists what it saw.",
  // A page that has left its site leaves the crawl too.
  annotations: { ...FETCHES, destructiveHint: true },
  input: recrawlSchema.extend({ id: crawlId }),
  output: progressSchema,
  async run(crawls, { id, ...recrawl }) {
    await crawls.run(id, {}, { recrawl });
    return progressOf(crawls, id);
  },
});

/** The tools that start, follow and stop crawls. */
export const CONTROL_TOOLS: Tool[] = [crawl, status, list, stop, resume, recrawl];
