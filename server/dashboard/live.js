// Every crawl as the server last described it.
import { crawlPath, post, request } from "./api.js";

const RETRY_MS = 2000;

export const crawls = new Map();

/** Fires `change`. `connection` is connecting, open, lost or refused. */
export const live = Object.assign(new EventTarget(), { connection: "connecting" });

let following = new AbortController();

/** Follows the server's events until the token is refused. EventSource cannot send a token, hence `fetch`. */
export async function follow() {
  stopFollowing();
  const { signal } = following = new AbortController();
  while (!signal.aborted) {
    const error = await readEvents(signal).catch((error) => error);
    if (signal.aborted) return;
    if (error?.status === 401) return announce("refused");
    announce("lost");
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

export function stopFollowing() {
  following.abort();
}

export async function createCrawl(options) {
  return remember(await post("crawls", options));
}

/** Posts to one of a crawl's actions, and shows the outcome without waiting for the next event. */
export async function act(id, action, body) {
  return remember(await post(crawlPath(id, action), body));
}

export async function deleteCrawl(id) {
  await request(crawlPath(id), { method: "DELETE" });
  crawls.delete(id);
}

async function readEvents(signal) {
  const reader = (await request("events", { signal })).body.pipeThrough(new TextDecoderStream()).getReader();
  const seen = new Set();
  let pending = "";
  let isReady = false;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const blocks = (pending + chunk.value).split("\n\n");
    pending = blocks.pop();
    for (const block of blocks) {
      const [, name, json] = /^event: (\w+)\ndata: (.*)$/s.exec(block) ?? [];
      const data = JSON.parse(json ?? "{}");
      if (name === "crawl") crawls.set(data.id, data);
      seen.add(data.id);
      if (name === "deleted") crawls.delete(data.id);
      if (name !== "ready") continue;
      for (const id of crawls.keys()) if (!seen.has(id)) crawls.delete(id);
      isReady = true;
    }
    if (isReady) announce("open");
  }
}

function remember(crawl) {
  crawls.set(crawl.id, crawl);
  announce(live.connection);
  // The server tells only what differs from what it last told, which is no longer what is shown.
  follow();
  return crawl;
}

function announce(connection) {
  live.connection = connection;
  live.dispatchEvent(new Event("change"));
}
