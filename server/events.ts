import type { Context } from "hono";
import { streamSSE } from "hono/streaming";
import type { CrawlView } from "../service/schemas/crawl.ts";

/** Proxies cut a connection that stays silent. */
const HEARTBEAT_MS = 15_000;

/**
 * Streams, as server-sent events, how the crawls in `lists` change: all of them, or only the one with `onlyId`. It
 * takes the next list only once the client has taken the last events, so a slow client skips states.
 */
export function streamEvents(context: Context, lists: AsyncIterable<CrawlView[]>, onlyId?: string): Response {
  context.header("x-accel-buffering", "no");
  return streamSSE(context, async (stream) => {
    let sent: Map<string, string> | undefined;
    let heartbeatAt = performance.now();
    for await (const list of lists) {
      if (stream.aborted) return;
      const views = list.filter(({ id }) => onlyId === undefined || id === onlyId);
      const current = new Map(views.map((view) => [view.id, JSON.stringify(view)]));
      for (const [id, data] of current) {
        if (sent?.get(id) !== data) await stream.writeSSE({ event: "crawl", data });
      }
      for (const id of sent?.keys() ?? []) {
        if (!current.has(id)) await stream.writeSSE({ event: "deleted", data: JSON.stringify({ id }) });
      }
      if (!sent) await stream.writeSSE({ event: "ready", data: "{}" });
      sent = current;
      if (performance.now() - heartbeatAt < HEARTBEAT_MS) continue;
      heartbeatAt = performance.now();
      await stream.write(":\n\n");
    }
  });
}
