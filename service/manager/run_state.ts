import { join } from "node:path";
import { z } from "zod";
import { recrawlSchema } from "../schemas/requests.ts";

export const RUN_STATE_FILE = "server.json";

/** What a server must remember about a crawl from one start to the next, and the crawl file does not tell. */
const runStateSchema = z.object({
  /** From a run's start until it ends by itself, or a caller ends it. */
  shouldRun: z.boolean().optional(),
  /** Whether a caller has ended the crawl for good. */
  isStopped: z.boolean().optional(),
  /** The round of revisits that is not finished. */
  recrawl: recrawlSchema.optional(),
  /** Why the last run failed. */
  error: z.string().optional(),
});

export type RunState = z.infer<typeof runStateSchema>;

export function readRunState(dir: string): RunState {
  try {
    return runStateSchema.parse(JSON.parse(Deno.readTextFileSync(join(dir, RUN_STATE_FILE))));
  } catch {
    // A crawl made on the command line has none.
    return {};
  }
}

export function updateRunState(dir: string, changes: RunState): void {
  const path = join(dir, RUN_STATE_FILE);
  const note = { ...readRunState(dir), ...changes };
  Deno.writeTextFileSync(`${path}.new`, JSON.stringify(note));
  Deno.renameSync(`${path}.new`, path);
}
