import { FetchError } from "../fetch_error.ts";
import { BodyCollector, codingsOf } from "./body.ts";
import { type Deadline, withDeadline } from "./deadline.ts";
import { fetchErrorFor, fetchErrorInBody } from "./failure.ts";
import {
  type Fetcher,
  type FetchRequest,
  type FetchResponse,
  type HeaderLines,
  headerValue,
  methodOf,
} from "./fetcher.ts";
import { refusePrivateName, type Resolver, systemResolver } from "./guard.ts";

/**
 * The fetcher for Deno Deploy, which offers only the global `fetch`. That resolves names itself, so a host's address
 * is checked beforehand and not on connecting. It also sorts the headers, and hides the size of a compressed body.
 */
export function createNativeFetcher({ resolve = systemResolver }: { resolve?: Resolver } = {}): Fetcher {
  async function respond(request: FetchRequest, deadline: Deadline): Promise<FetchResponse> {
    const controller = new AbortController();
    deadline.onPassed = () => controller.abort();
    try {
      if (request.proxy) throw new FetchError("connection", "an edge agent cannot use a proxy");
      if (!request.allowPrivate) await refusePrivateName(new URL(request.url).hostname, resolve);
      return await exchange(request, "gzip, br", controller.signal).catch((error) => {
        // `fetch` fails on imperfect gzip and does not expose the raw bytes, so ask again without compression.
        if (error instanceof FetchError && error.reason === "bad-encoding" && methodOf(request) === "GET") {
          return exchange(request, "identity", controller.signal);
        }
        throw error;
      });
    } catch (error) {
      throw fetchErrorFor(error);
    }
  }

  return {
    fetch: (request) => withDeadline(request, (deadline) => respond(request, deadline)),
    close: () => Promise.resolve(),
  };
}

async function exchange(request: FetchRequest, codings: string, signal: AbortSignal): Promise<FetchResponse> {
  const sentHeaders = new Headers(request.headers);
  sentHeaders.set("accept-encoding", codings);
  const sentAt = performance.now();
  const message = { method: methodOf(request), headers: sentHeaders, body: request.body };
  const response = await fetch(request.url, { ...message, redirect: "manual", signal });
  const head = { status: response.status, headers: [...response.headers], firstByteMs: performance.now() - sentAt };
  const reader = response.body?.getReader();
  try {
    if (!request.wantsBody(head.status, head.headers) || !reader) {
      return { ...head, body: new Uint8Array(), wireBytes: 0 };
    }
    const body = await collect(reader, request, head.headers, codings === "identity");
    return { ...head, ...await body.decode(), wireBytes: body.wireBytes };
  } finally {
    await reader?.cancel().catch(() => {});
  }
}

async function collect(
  reader: ReadableStreamDefaultReader<Uint8Array>,
  request: FetchRequest,
  headers: HeaderLines,
  askedPlain: boolean,
): Promise<BodyCollector> {
  const isDecoded = !askedPlain && /^(?:gzip|br)$/.test(headerValue(headers, "content-encoding") ?? "");
  const codings = isDecoded ? [] : codingsOf(headers);
  // Deno 2.5 has no zstd in node:zlib, and its Brotli stream can crash the process.
  if (codings.includes("br") || codings.includes("zstd")) {
    throw new FetchError("bad-encoding", `an edge agent cannot decode the coding ${codings.join(", ")}`);
  }
  const body = new BodyCollector(request, codings, 0);
  try {
    while (!body.isFull) {
      const { done, value } = await reader.read();
      if (done) break;
      body.add(value);
    }
  } catch (error) {
    // Deno 2.5 drops Content-Encoding and Content-Length when it decodes a body.
    const mayBeDecoded = isDecoded || (!askedPlain && headerValue(headers, "content-length") === undefined);
    throw mayBeDecoded ? new FetchError("bad-encoding") : fetchErrorInBody(error, body.wireBytes);
  }
  return body;
}
