import type { Socket } from "node:net";
import { BodyCollector, codingsOf } from "./body.ts";
import { ConnectionPool } from "./connection_pool.ts";
import { type Deadline, withDeadline } from "./deadline.ts";
import { checkProxyLogin, type Connection, dial, type DialOptions } from "./dial.ts";
import { exchange, type RequestMessage, type ResponseMessage } from "./exchange.ts";
import { fetchErrorFor, isConnectionClosed } from "./failure.ts";
import { type Fetcher, type FetchRequest, type FetchResponse, type HeaderLines, methodOf } from "./fetcher.ts";

/** These say where the request's body ends, so they are never taken from the caller. */
const FRAMING_HEADER = /^(?:content-length|transfer-encoding)$/i;

/** The usual fetcher: HTTP/1.1 with keep-alive, on our own sockets. It keeps `maxIdle` idle connections at most. */
export function createSocketFetcher({ maxIdle, ...options }: DialOptions & { maxIdle?: number } = {}): Fetcher {
  const pool = new ConnectionPool(maxIdle);
  /** For each request in flight, the function that closes its socket. */
  const inFlight = new Set<() => void>();
  let isClosed = false;

  /** Makes one attempt, on `idle` or else on a new connection. */
  async function attempt(
    url: URL,
    request: FetchRequest,
    deadline: Deadline,
    idle?: Connection,
  ): Promise<ResponseMessage> {
    let current = idle?.socket;
    const abort = (): void => void current?.destroy();
    const onSocket = (socket: Socket): void => {
      current = socket;
      if (deadline.passed || isClosed) abort();
    };
    inFlight.add(deadline.onPassed = abort);
    try {
      const connection = idle ?? await dial(url, request, options, onSocket);
      const response = await exchange(
        connection.socket,
        messageFor(url, request, connection),
        (status, headers, length) => {
          if (connection.proxyHeaders) checkProxyLogin(status);
          return request.wantsBody(status, headers)
            ? new BodyCollector(request, codingsOf(headers), length)
            : undefined;
        },
      );
      if (response.reusable && !connection.socket.destroyed) {
        pool.release(poolKey(url, request), connection);
        current = undefined;
      }
      return response;
    } finally {
      inFlight.delete(abort);
      abort();
    }
  }

  async function send(request: FetchRequest, deadline: Deadline): Promise<ResponseMessage> {
    const url = new URL(request.url);
    // An idle connection may need a second attempt, which a POST must not get (RFC 9112 §9.3.1).
    const idle = methodOf(request) === "GET" && pool.take(poolKey(url, request));
    try {
      if (idle) return await attempt(url, request, deadline, idle);
    } catch (error) {
      if (!isConnectionClosed(error) || deadline.passed || isClosed) throw error;
    }
    return await attempt(url, request, deadline);
  }

  async function respond(request: FetchRequest, deadline: Deadline): Promise<FetchResponse> {
    try {
      const { status, headers, firstByteMs, body } = await send(request, deadline);
      const decoded = await body?.decode() ?? { body: new Uint8Array() };
      return { status, headers, firstByteMs, ...decoded, wireBytes: body?.wireBytes ?? 0 };
    } catch (error) {
      throw fetchErrorFor(error);
    }
  }

  return {
    fetch: (request) => withDeadline(request, (deadline) => respond(request, deadline)),
    close(): Promise<void> {
      isClosed = true;
      for (const abort of inFlight) abort();
      pool.close();
      return Promise.resolve();
    },
  };
}

/** Requests share a connection only if they agree on everything that decided where it leads. */
function poolKey(url: URL, { allowPrivate, proxy }: FetchRequest): string {
  return `${url.origin} ${allowPrivate} ${proxy}`;
}

function messageFor(url: URL, request: FetchRequest, { proxyHeaders }: Connection): RequestMessage {
  const given = Object.entries(request.headers).filter(([name]) => !FRAMING_HEADER.test(name));
  const unlessGiven = (name: string, value: string): HeaderLines =>
    given.some(([other]) => other.toLowerCase() === name) ? [] : [[name, value]];
  // `url.search` would lose a `?` that nothing follows.
  const path = url.href.slice(url.href.indexOf("/", url.protocol.length + "//".length)).split("#", 1)[0];
  return {
    method: methodOf(request),
    target: proxyHeaders ? url.origin + path : path,
    headers: [
      ...unlessGiven("host", url.host),
      ...unlessGiven("connection", "keep-alive"),
      ...proxyHeaders ?? [],
      ...given,
      ...unlessGiven("accept-encoding", "gzip, deflate, br, zstd"),
    ],
    body: request.body,
  };
}
