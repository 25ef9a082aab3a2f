import { join } from "node:path";
import { z } from "zod";
import { explainStorageError } from "../../core/store/storage_errors.ts";
import { recrawlSchema, scheduleSchema } from "../schemas/requests.ts";

/** The name of the file, in a crawl's folder, that holds its `RunState`. */
export const RUN_STATE_FILE = "server.json";

/** What a server must remember about a crawl from one start to the next, and the crawl file does not tell. */
const runStateSchema = z.object({
  /** From a run's start until it ends by itself, or a caller ends it. */
  shouldRun: z.boolean().optional(),
  /** Whether a caller has stopped the crawl, as opposed to pausing it. */
  isStopped: z.boolean().optional(),
  /** Whether a caller has paused the crawl, which holds its schedule. A run may also end paused by itself. */
  isPaused: z.boolean().optional(),
  /** The unfinished recrawl. */
  recrawl: recrawlSchema.optional(),
  /** Why the last run failed. */
  error: z.string().optional(),
  schedule: scheduleSchema.optional(),
  /** What opens the feed. It gives less than reading this folder does, so it is not among the secrets. */
  feedKey: z.string().min(1).optional(),
});

/** The content of `server.json`. */
export type RunState = z.infer<typeof runStateSchema>;

/** Empty if the file is missing or unreadable. */
export function readRunState(dir: string): RunState {
  try {
    return runStateSchema.parse(JSON.parse(Deno.readTextFileSync(join(dir, RUN_STATE_FILE))));
  } catch {
    // A crawl made on the command line has none.
    return {};
  }
}

/** Merges `changes` into the file, and replaces it atomically. */
export function updateRunState(dir: string, changes: RunState): void {
  const path = join(dir, RUN_STATE_FILE);
  const state = { ...readRunState(dir), ...changes };
  try {
    Deno.writeTextFileSync(`${path}.new`, JSON.stringify(state));
    Deno.renameSync(`${path}.new`, path);
  } catch (error) {
    throw explainStorageError(error, dir);
  }
}
