import { once } from "node:events";
import http from "node:http";
import https from "node:https";

/** Serves `handler` on loopback, over TLS if given a key and certificate, and counts what arrives. */
export async function serve(handler, tls?) {
  const server = tls ? https.createServer(tls, handler) : http.createServer(handler);
  const sockets = [];
  const requests = [];
  server.on("connection", (socket) => sockets.push(socket));
  server.on("request", (request) => requests.push(request));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  return {
    server,
    port,
    sockets,
    requests,
    url: `${tls ? "https" : "http"}://127.0.0.1:${port}/`,
    async [Symbol.asyncDispose]() {
      for (const socket of sockets) socket.destroy();
      await new Promise((done) => server.close(done));
    },
  };
}

/** A handler that answers with these very bytes and hangs up. */
export const raw = (bytes) => (request) => request.socket.end(bytes, "latin1");

/** A handler that sends `chunk` again and again until the client hangs up. */
export const endless = (chunk) => (_request, response) => {
  response.write(chunk);
  const timer = setInterval(() => response.write(chunk), 5);
  response.on("close", () => clearInterval(timer));
};

export const requestFor = (url, options = {}) => ({
  url,
  headers: {},
  timeoutMs: 30_000,
  maxBytes: 1_000_000,
  allowPrivate: true,
  proxy: "",
  wantsBody: () => true,
  signal: new AbortController().signal,
  ...options,
});

/** A fetcher that closes with its scope, and whose `get` fills in a request. */
export function client(fetcher) {
  return {
    get: (url, options?) => fetcher.fetch(requestFor(url, options)),
    [Symbol.asyncDispose]: () => fetcher.close(),
  };
}

export const textOf = ({ body }) => new TextDecoder().decode(body);
export const loopback = () => Promise.resolve(["127.0.0.1"]);
export const closed = (socket) => socket.destroyed || new Promise((done) => socket.once("close", done));
