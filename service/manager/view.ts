import { basename } from "node:path";
import { adviceFor } from "../../core/advice.ts";
import { messageOf } from "../../core/errors.ts";
import type { Status } from "../../core/store/status.ts";
import { describeFailingSite, describeFailure } from "../describe_failure.ts";
import type { Snapshot } from "../queries.ts";
import { type CrawlView, shownOptionsSchema } from "../schemas/crawl.ts";
import type { RunState } from "./run_state.ts";
import type { RunMode } from "./runner.ts";

interface CrawlContext extends Pick<CrawlView, "id" | "notices" | "schedule"> {
  dir: string;
  /** What this server is running on the crawl. */
  mode?: RunMode;
}

/** A crawl as the API shows it. */
export function viewOf(
  { id, dir, mode, notices, schedule }: CrawlContext,
  { status, plan, obstacles, firstFailures }: Snapshot,
  runState: RunState,
): CrawlView {
  const state = stateOf(status, runState);
  const runError = state === "failed" ? runState.error : undefined;
  const roundError = schedule?.error !== runError && schedule?.error;
  const advice = state === "paused" ? undefined : adviceFor(status);
  // Seeds on a site that is down are among the failures, and held up nothing else.
  const areOnlySeedsDown = status.state === "unreachable" && !status.queued && status.failed["site-down"];
  return {
    id,
    name: basename(dir),
    state,
    activity: state !== "running" ? null : mode?.recrawl ? "recrawling" : mode?.examplesOnly ? "learning" : "crawling",
    readOnly: state === "running" && !mode,
    problems: [
      ...runError ? [runError] : [],
      ...roundError ? [`The last round failed: ${roundError}`] : [],
      ...areOnlySeedsDown ? [] : obstacles,
      ...state === "failed" ? firstFailures.map((failure) => `${failure.url}: ${describeFailure(failure)}`) : [],
      ...status.failingSites.slice(0, 5).map(describeFailingSite),
    ],
    advice: advice ?? null,
    notices,
    schedule,
    options: shownOptionsSchema.parse(plan),
    status,
  };
}

/** The view of a crawl whose file cannot be read. */
export function unreadableView({ id, dir, notices, schedule }: CrawlContext, error: unknown): CrawlView {
  const rest = { activity: null, advice: null, readOnly: false, options: null, status: null };
  return { id, name: basename(dir), state: "failed", problems: [messageOf(error)], notices, schedule, ...rest };
}

function stateOf(
  { state, pages }: Status,
  { isStopped, isPaused, recrawl, error, schedule }: RunState,
): CrawlView["state"] {
  if (state === "running") return "running";
  if (isPaused && schedule) return "paused";
  if (isStopped && !recrawl) return "done";
  if (state === "stopped" || state === "interrupted") return error ? "failed" : "paused";
  if (state === "paused") return "paused";
  return pages && state !== "no-agent" ? "done" : "failed";
}
