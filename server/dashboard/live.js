// Every crawl as the server last described it.
import { crawlPath, post, request } from "./api.js";
import { getToken } from "./token.js";
// @ts-types="eventsource-parser"
import { createParser } from "./eventsource-parser/index.js";

/** @import { Crawl } from "./types.ts" */

/** @typedef {"connecting" | "open" | "lost"} Connection */

const RETRY_MS = 2000;

/**
 * The crawls by id.
 * @type {Map<string, Crawl>}
 */
export const crawls = new Map();

/** Fires `change` when a crawl or the connection has changed. */
export const live = Object.assign(new EventTarget(), { connection: /** @type {Connection} */ ("connecting") });

let following = new AbortController();

/** Follows the server's events until it is stopped. EventSource cannot send a token, hence `fetch`. */
export async function follow() {
  stopFollowing();
  const { signal } = following = new AbortController();
  while (!signal.aborted && getToken()) {
    await readEvents(signal).catch(() => {});
    if (signal.aborted) return;
    announce("lost");
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/** Closes the event stream. */
export function stopFollowing() {
  following.abort();
}

/**
 * Starts a crawl, and resolves to it.
 * @param {object} options
 */
export async function createCrawl(options) {
  return remember(await post("crawls", options));
}

/**
 * Posts to one of a crawl's actions, and shows the outcome without waiting for the next event.
 * @param {string} id
 * @param {string} action
 * @param {object} [body]
 */
export async function act(id, action, body) {
  return remember(await post(crawlPath(id, action), body));
}

/**
 * Sets a crawl's schedule, or with null clears it.
 * @param {string} id
 * @param {object | null} schedule
 */
export async function setSchedule(id, schedule) {
  await request(crawlPath(id, "schedule"), schedule ? { method: "PUT", body: schedule } : { method: "DELETE" });
  remember(await (await request(crawlPath(id))).json());
}

/**
 * Stops a crawl and deletes its files.
 * @param {string} id
 */
export async function deleteCrawl(id) {
  await request(crawlPath(id), { method: "DELETE" });
  crawls.delete(id);
}

/** @param {AbortSignal} signal */
async function readEvents(signal) {
  const { body } = await request("events", { signal });
  if (!body) return;
  const seen = new Set();
  let isReady = false;
  const parser = createParser({
    onEvent({ event, data }) {
      const crawl = JSON.parse(data);
      seen.add(crawl.id);
      if (event === "crawl") crawls.set(crawl.id, crawl);
      if (event === "deleted") crawls.delete(crawl.id);
      if (event !== "ready") return;
      for (const id of crawls.keys()) if (!seen.has(id)) crawls.delete(id);
      isReady = true;
    },
  });
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    parser.feed(chunk.value);
    if (isReady) announce("open");
  }
}

/**
 * Shows a crawl as a call has just returned it, without waiting for the next event.
 * @param {Crawl} crawl
 */
export function remember(crawl) {
  crawls.set(crawl.id, crawl);
  announce(live.connection);
  // The stream sends only what differs from its own last event, so it must start over.
  follow();
  return crawl;
}

/** @param {Connection} connection */
function announce(connection) {
  live.connection = connection;
  live.dispatchEvent(new Event("change"));
}
