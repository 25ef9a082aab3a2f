import type { Buffer } from "node:buffer";
import type { Dispatcher } from "undici";
import { BodyCollector, codingsOf } from "./body.ts";
import { Connections } from "./connections.ts";
import { type Deadline, withDeadline } from "./deadline.ts";
import type { Connection, DialOptions } from "./dial.ts";
import { fetchErrorFor, fetchErrorInBody, isHangUp } from "./failure.ts";
import {
  type Fetcher,
  type FetchRequest,
  type FetchResponse,
  type HeaderLines,
  headerValue,
  methodOf,
} from "./fetcher.ts";

/** An unwanted body this small and prompt is read after all, which costs less than a new connection. */
const DRAIN_BYTES = 16 * 1024;
const DRAIN_MS = 50;

interface Reply {
  status: number;
  headers: HeaderLines;
  firstByteMs: number;
  /** Absent if it is unwanted. */
  body?: BodyCollector;
  /** Whether the connection is ready for another request. */
  readToEnd?: boolean;
}

/** The fetcher for wherever sockets are to be had: HTTP/1.1 with keep-alive, on undici. */
export function createSocketFetcher({ maxIdle, ...options }: DialOptions & { maxIdle?: number } = {}): Fetcher {
  const connections = new Connections(options, maxIdle);

  async function ask(connection: Connection, url: URL, request: FetchRequest, deadline: Deadline): Promise<Reply> {
    let reply: Reply | undefined;
    deadline.onPassed = () => connections.destroy(connection);
    try {
      if (deadline.passed) throw new Error("the request is over");
      return reply = await exchange(connection.dispatcher, url, request);
    } finally {
      deadline.onPassed = undefined;
      if (reply?.readToEnd && !deadline.passed) connections.release(connection);
      else connections.destroy(connection);
    }
  }

  async function askAnyConnection(request: FetchRequest, deadline: Deadline): Promise<Reply> {
    const url = new URL(request.url);
    // A kept connection may call for a second try, which a POST must not get (RFC 9112 §9.3.1).
    const kept = methodOf(request) === "GET" && connections.takeIdle(url, request);
    try {
      if (kept) return await ask(kept, url, request, deadline);
    } catch (error) {
      if (!isHangUp(error)) throw error;
    }
    return await ask(await connections.open(url, request), url, request, deadline);
  }

  async function respond(request: FetchRequest, deadline: Deadline): Promise<FetchResponse> {
    try {
      const { status, headers, firstByteMs, body } = await askAnyConnection(request, deadline);
      const decoded = await body?.decode() ?? { body: new Uint8Array() };
      return { status, headers, firstByteMs, ...decoded, wireBytes: body?.wireBytes ?? 0 };
    } catch (error) {
      throw fetchErrorFor(error);
    }
  }

  return {
    fetch: (request) => withDeadline(request, (deadline) => respond(request, deadline)),
    close: () => connections.close(),
  };
}

/** Sends the request and reads as much of the response as is wanted. */
function exchange(dispatcher: Dispatcher, url: URL, request: FetchRequest): Promise<Reply> {
  const { promise, resolve, reject } = Promise.withResolvers<Reply>();
  let sentAt = 0;
  let drainedBytes = 0;
  let reply: Reply | undefined;
  let drainTimer: ReturnType<typeof setTimeout> | undefined;
  const hangUp = (controller: Dispatcher.DispatchController): void => controller.abort(new Error("enough was read"));
  const message = { method: methodOf(request), headers: headersOf(request), body: request.body };

  dispatcher.dispatch({ origin: url.origin, path: targetOf(url), ...message }, {
    onRequestStart() {
      sentAt = performance.now();
    },
    onResponseStart(controller, status) {
      const headers = linesOf(controller.rawHeaders as Buffer[]);
      const firstByteMs = performance.now() - sentAt;
      // RFC 9110 §8.6: a 304 may declare the length of the body that it does not have.
      const declaredBytes = status === 304 ? 0 : Number(headerValue(headers, "content-length"));
      const wanted = request.wantsBody(status, headers);
      const body = wanted ? new BodyCollector(request, codingsOf(headers), declaredBytes) : undefined;
      reply = { status, headers, firstByteMs, body };
      if (wanted) return;
      if (declaredBytes > DRAIN_BYTES) hangUp(controller);
      else drainTimer = setTimeout(hangUp, DRAIN_MS, controller);
    },
    onResponseData(controller, chunk) {
      reply?.body?.add(chunk);
      if (reply?.body ? reply.body.isFull : (drainedBytes += chunk.length) > DRAIN_BYTES) hangUp(controller);
    },
    onResponseEnd() {
      clearTimeout(drainTimer);
      resolve({ ...reply!, readToEnd: true });
    },
    onResponseError(_controller, error) {
      clearTimeout(drainTimer);
      if (!reply) reject(error);
      else if (reply.body && !reply.body.isFull) reject(fetchErrorInBody(error, reply.body.wireBytes));
      else resolve(reply);
    },
  });
  return promise;
}

/** `url.search` would lose a `?` that nothing follows. */
function targetOf({ href, protocol }: URL): string {
  return href.slice(href.indexOf("/", protocol.length + "//".length)).split("#", 1)[0];
}

function headersOf({ headers }: FetchRequest): Record<string, string> {
  const hasOwnCodings = Object.keys(headers).some((name) => name.toLowerCase() === "accept-encoding");
  return hasOwnCodings ? headers : { ...headers, "accept-encoding": "gzip, deflate, br, zstd" };
}

function linesOf(raw: Buffer[]): HeaderLines {
  const lines: HeaderLines = [];
  for (let at = 0; at < raw.length; at += 2) lines.push([raw[at].toString("latin1"), raw[at + 1].toString("latin1")]);
  return lines;
}
