import { setTimeout as sleep } from "node:timers/promises";
import type { CrawlView } from "../service/schemas/crawl.ts";

const LOOK_EVERY_MS = 500;
/** Proxies cut a connection that stays silent. */
const LOOKS_PER_HEARTBEAT = 30;

/**
 * Server-sent events (HTML §9.2) that tell how the crawls that `look` finds have changed. It looks only when the client
 * has taken the last events, so a slow client skips states, and nothing piles up for it.
 */
export function eventResponse(look: () => Promise<CrawlView[]>): Response {
  const body = ReadableStream.from(batches(look)).pipeThrough(new TextEncoderStream());
  return new Response(body, { headers: { "content-type": "text/event-stream", "x-accel-buffering": "no" } });
}

async function* batches(look: () => Promise<CrawlView[]>): AsyncGenerator<string> {
  let told = new Map<string, string>();
  for (let looks = 0;; looks++) {
    const current = new Map((await look()).map((view) => [view.id, JSON.stringify(view)]));
    let batch = "";
    for (const [id, data] of current) if (told.get(id) !== data) batch += event("crawl", data);
    for (const id of told.keys()) if (!current.has(id)) batch += event("deleted", JSON.stringify({ id }));
    if (looks === 0) batch += event("ready", "{}");
    else if (looks % LOOKS_PER_HEARTBEAT === 0) batch += ":\n\n";
    // Even an empty batch is yielded, since only there can a client that has left end this loop.
    yield batch;
    told = current;
    await sleep(LOOK_EVERY_MS);
  }
}

function event(name: string, data: string): string {
  return `event: ${name}\ndata: ${data}\n\n`;
}
