// The steps that one task goes through: fetch, parse, score and summarize, and the last three again if it is rendered.
import { JobError } from "../../core/errors.ts";
import { formatOfMediaType, isDocument } from "../../core/parse/formats.ts";
import { formatOf } from "../../core/parse/identify.ts";
import { originOf } from "../../core/url/normalize.ts";
import { routeOf, withoutRoute } from "../../core/url/routes.ts";
import type { Outcome, Task } from "../messages.ts";
import { type FetchContext, type Fetched, fetchTask } from "./fetch.ts";
import type { PackedModel } from "./model_cache.ts";
import { errorOutcome, isOutcome } from "./outcomes.ts";
import { parse } from "./parse.ts";
import type { ParseQueue } from "./parse_queue.ts";
import type { ParseThread } from "./parse_thread.ts";
import type { Processed, RenderStep } from "./render.ts";
import { score, type ScoreContext } from "./score.ts";
import { withScriptSigns } from "./script_signs.ts";
import { summarize, type SummarizeContext } from "./summarize.ts";

/** What the steps of a visit need. */
export interface VisitContext extends FetchContext, ScoreContext, SummarizeContext {
  parseQueue: ParseQueue;
  parseThread: ParseThread;
  /** A larger body goes to the `parseThread`. */
  largeBytes: number;
  /** Reads all documents, so that a slow one holds up no web page. */
  documentThread: ParseThread;
  packedModel: PackedModel | undefined;
  /** Undefined in a crawl that does not render. */
  renderStep: RenderStep | undefined;
}

/**
 * A remote agent needs many turns of its event loop to answer a poll, so no page may hold one for long. The others are
 * given more time or need fewer turns, and have less memory to spare for a Worker.
 */
export const LARGE_BYTES = { remote: 256 * 1024, local: 2 * 1024 * 1024, edge: 1024 * 1024 };
/** The share of a document's bytes that counts in the `parseQueue`. One large file must not stop all requests. */
const DOCUMENT_WEIGHT = 1 / 16;

/**
 * Runs a task through the steps, until one gives an outcome. Rejects only if `context.signal` is aborted, or the
 * browser does not start.
 */
export async function visit(task: Task, context: VisitContext): Promise<Outcome> {
  const fetched = await fetchWithRoute(task, context);
  const { renewRobotsBefore } = context.rules;
  // Only after an answer, so that a site that is down gets no further request.
  if (renewRobotsBefore && task.kind === "page" && (!isOutcome(fetched) || fetched.type === "unchanged")) {
    await context.session.robots.renew(originOf(task.url), renewRobotsBefore);
  }
  if (isOutcome(fetched)) return fetched;
  const process = (fetched: Fetched): Promise<Processed> => processInTurn(fetched, context);
  try {
    return await (context.renderStep?.run(fetched, context, process) ?? process(fetched));
  } catch (error) {
    context.signal.throwIfAborted();
    if (error instanceof JobError && error.field === "browser") throw error;
    // A page that makes the parser or the model throw fails alone, and the crawl continues.
    return errorOutcome(error, { requested: true });
  }
}

/** A route is no part of the request, and outlasts redirects (RFC 9110 §10.2.2). */
async function fetchWithRoute(task: Task, context: FetchContext): Promise<Fetched | Outcome> {
  const route = routeOf(task.url);
  if (!route) return await fetchTask(task, context);
  const fetched = await fetchTask({ ...task, url: withoutRoute(task.url) }, context);
  if (isOutcome(fetched)) return fetched.type === "redirect" ? { ...fetched, to: fetched.to + route } : fetched;
  return { ...fetched, task: { ...fetched.task, url: fetched.task.url + route }, askedUrl: task.url };
}

async function processInTurn(fetched: Fetched, context: VisitContext): Promise<Processed> {
  const { parseQueue, parseThread, rules, compression, packedModel: model, signal } = context;
  const { url, kind } = fetched.task;
  const { headers, body } = fetched.response;
  const bytes = body.length;
  // However small a document is, it may take long to read.
  if (rules.documents && kind !== "list" && isDocument(formatOf(url, headers, body))) {
    const outcome = context.documentThread.run({ fetched, rules, compression, model }, signal);
    return await parseQueue.count(Math.ceil(bytes * DOCUMENT_WEIGHT), outcome);
  }
  if (bytes > context.largeBytes) {
    return await parseQueue.count(bytes, parseThread.run({ fetched, rules, compression, model }, signal));
  }
  await parseQueue.awaitTurn(bytes);
  return await processResponse(fetched, context);
}

/** The steps after the fetch. They use no network. */
export async function processResponse(fetched: Fetched, context: ScoreContext & SummarizeContext): Promise<Processed> {
  const parsed = await parse(fetched, context.rules);
  if (isOutcome(parsed)) return parsed;
  const { task: { question }, page } = parsed;
  const results = question && formatOfMediaType(page.type) === "html"
    ? await (await import("./results.ts")).scoredResults(parsed, question, context)
    : undefined;
  return withScriptSigns(summarize({ ...score(parsed, context), results }, context), parsed, context.rules);
}
