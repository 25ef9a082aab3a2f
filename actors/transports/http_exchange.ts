// The HTTP protocol between a coordinator and an agent. The coordinator always calls, so it needs no open port. It
// posts framed messages, and the agent streams its own back in the response.
import { bearsToken } from "../../core/config/token.ts";
import { readFrames } from "./frames.ts";

/** The route that takes messages, relative to the agent's URL. */
export const EXCHANGE_PATH = "exchange";
/** Holds a random id for the coordinator, so that an agent can tell several apart. */
export const CALLER_HEADER = "godwit-caller";
/** The media type of both request and response. */
export const FRAMES_TYPE = "application/vnd.godwit.frames";
/** The largest request body that an agent accepts. */
export const MAX_REQUEST_BYTES = 32 * 1024 * 1024;

/** Takes one request's messages, and returns the stream of framed replies. */
export type Exchange = (caller: string, payloads: Uint8Array[]) => ReadableStream<Uint8Array>;

/** An agent's HTTP handler: `/healthz`, and the exchange for callers that have the bearer token. */
export function exchangeHandler(token: string, exchange: Exchange): (request: Request) => Promise<Response> {
  return async (request) => {
    const { pathname } = new URL(request.url);
    const { headers, method, body } = request;
    if (pathname === "/healthz") return new Response("ok\n");
    if (!bearsToken(headers.get("authorization"), token)) {
      return errorResponse(401, "Send this agent's GODWIT_TOKEN as a bearer token.", { "www-authenticate": "Bearer" });
    }
    if (pathname !== `/${EXCHANGE_PATH}`) return errorResponse(404, "There is no such route.");
    if (method !== "POST") return errorResponse(405, "Use POST.", { allow: "POST" });
    const caller = headers.get(CALLER_HEADER);
    if (!caller || !body) return errorResponse(400, `An exchange needs a body and a ${CALLER_HEADER} header.`);
    const tooLarge = errorResponse(413, `A request may hold ${MAX_REQUEST_BYTES} bytes.`);
    if (Number(headers.get("content-length")) > MAX_REQUEST_BYTES) return tooLarge;
    let payloads: Uint8Array[];
    try {
      payloads = await Array.fromAsync(readFrames(limitSize(body), MAX_REQUEST_BYTES));
    } catch (error) {
      return error instanceof RangeError ? tooLarge : errorResponse(400, "The request was cut off.");
    }
    // The last header turns off nginx's response buffering.
    return new Response(exchange(caller, payloads), {
      headers: { "content-type": FRAMES_TYPE, "x-accel-buffering": "no" },
    });
  };
}

async function* limitSize(body: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let bytes = 0;
  for await (const chunk of body) {
    if ((bytes += chunk.length) > MAX_REQUEST_BYTES) throw new RangeError("too large");
    yield chunk;
  }
}

function errorResponse(status: number, message: string, headers?: Record<string, string>): Response {
  return new Response(`${message}\n`, { status, headers });
}
