import { basename } from "node:path";
import { messageOf } from "../../core/errors.ts";
import type { Status } from "../../core/store/status.ts";
import type { Snapshot } from "../reader/queries.ts";
import { type CrawlView, shownOptionsSchema } from "../schemas/crawl.ts";
import type { RunState } from "./run_state.ts";
import type { RunMode } from "./runner.ts";

interface Facts extends Pick<CrawlView, "id" | "notices"> {
  dir: string;
  /** What this server is running on the crawl. */
  mode?: RunMode;
}

/** A crawl as the API shows it. */
export function viewOf(
  { id, dir, mode, notices }: Facts,
  { status, plan, obstacles }: Snapshot,
  note: RunState,
): CrawlView {
  const state = stateOf(status, note);
  const errors = note.error ? [note.error] : [];
  return {
    id,
    name: basename(dir),
    state,
    activity: state !== "running" ? null : mode?.recrawl ? "recrawling" : mode?.examplesOnly ? "learning" : "crawling",
    readOnly: state === "running" && !mode,
    problems: state === "failed" ? [...errors, ...obstacles] : obstacles,
    notices,
    options: shownOptionsSchema.parse(plan),
    status,
  };
}

export function unreadableView({ id, dir, notices }: Facts, error: unknown): CrawlView {
  const rest = { activity: null, readOnly: false, options: null, status: null };
  return { id, name: basename(dir), state: "failed", problems: [messageOf(error)], notices, ...rest };
}

function stateOf(
  { state, pages, requested, maxPages }: Status,
  { isStopped, recrawl, error }: RunState,
): CrawlView["state"] {
  if (state === "running") return "running";
  if (isStopped && !recrawl) return "done";
  if (state === "stopped" || state === "interrupted") return error ? "failed" : "paused";
  // A run that only took in examples or revisited pages also ends with "budget".
  if (state === "paused" || state === "budget" && requested < maxPages) return "paused";
  return pages && state !== "no-agent" ? "done" : "failed";
}
