// The least that an HTTP/2 fetcher must do, for bench/http2.ts. It has no guard, deadline, limit or retry, so its costs
// are a floor.
import { Buffer } from "node:buffer";
import { once } from "node:events";
import http2 from "node:http2";
import net from "node:net";
import tls from "node:tls";

/**
 * The default of 64 KB would cost a round trip for every few pages. With 16 MB, Deno 2.9.6 ends the whole session after a
 * few large bodies are given up.
 */
const WINDOW_BYTES = 1 << 20;

/** Opens a session on a socket of our own, as an address guard needs. */
export async function openSession(origin: string, ca: string): Promise<http2.ClientHttp2Session> {
  const { hostname: host, port } = new URL(origin);
  const plain = net.connect({ host, port: Number(port), noDelay: true });
  await once(plain, "connect");
  const socket = tls.connect({ socket: plain, host, ca, ALPNProtocols: ["h2", "http/1.1"] });
  await once(socket, "secureConnect");
  if (socket.alpnProtocol !== "h2") throw new Error(`${origin} does not offer HTTP/2`);
  const settings = { enablePush: false, initialWindowSize: WINDOW_BYTES };
  const session = http2.connect(origin, { createConnection: () => socket, settings });
  // Its streams get the error too.
  session.on("error", () => {});
  await once(session, "connect");
  session.setLocalWindowSize(WINDOW_BYTES);
  return session;
}

/** The body at `path`. Rejects unless the stream has ended without an error. */
export function get(
  session: http2.ClientHttp2Session,
  path: string,
  headers: Record<string, string> = {},
): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const stream = session.request({ ":path": path, ...headers });
    const chunks: Buffer[] = [];
    stream.on("data", (chunk: Buffer) => chunks.push(chunk)).on("error", reject);
    stream.on(
      "close",
      () => stream.rstCode ? reject(new Error(`reset ${stream.rstCode}`)) : resolve(Buffer.concat(chunks)),
    );
  });
}
