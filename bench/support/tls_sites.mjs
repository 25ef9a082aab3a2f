// Sites that offer HTTP/2 and HTTP/1.1, for bench/http2.ts. They run on Node, so that the client has a server that
// shares none of its code. The argument is its settings, as JSON. It prints its ports, and then for each line of
// input the connections so far.
import { Buffer } from "node:buffer";
import { once } from "node:events";
import http2 from "node:http2";
import net from "node:net";
import process from "node:process";
import { gzipSync } from "node:zlib";

const { hosts, roundTripMs, page, cert, key } = JSON.parse(process.argv[2]);
const { NGHTTP2_REFUSED_STREAM } = http2.constants;
const BODY = gzipSync(page);
const MEGABYTE = Buffer.alloc(1 << 20, "x");

function pour(response, megabytes) {
  while (megabytes-- > 0) {
    if (!response.write(MEGABYTE)) return void response.once("drain", () => pour(response, megabytes));
  }
  response.end();
}

/** Begins a body, and then does `fault` to its stream. */
const midway = (fault) => (response) => response.write("start", () => setTimeout(fault, 20, response.stream));

const ODD_ANSWERS = {
  "/large": (response) => pour(response, 64),
  "/endless": (response) => pour(response, Infinity),
  "/silent": () => {},
  "/refused": ({ stream }) => stream.close(NGHTTP2_REFUSED_STREAM),
  "/reset": midway((stream) => stream.destroy(new Error("reset"))),
  "/cut": midway((stream) => stream.session.destroy()),
  "/short": (response) => response.writeHead(200, { "content-length": 100 }).end("start"),
  "/goaway"(response) {
    response.stream.session.goaway();
    setTimeout(() => response.end("whole"), 50);
  },
};

function answer({ url, stream }, response) {
  stream?.on("error", () => {});
  if (url in ODD_ANSWERS) return ODD_ANSWERS[url](response);
  response.writeHead(200, { "content-type": "text/html", "content-encoding": "gzip", "content-length": BODY.length });
  response.end(BODY);
}

/** Holds all bytes for half a round trip, and the first for a whole one more, as TCP's handshake would. */
function relayTo(port) {
  return net.createServer({ noDelay: true }, (near) => {
    const far = net.connect({ port, host: "127.0.0.1", noDelay: true });
    for (const [from, to] of [[near, far], [far, near]]) {
      from.on("data", (bytes) => setTimeout(() => to.write(bytes), roundTripMs / 2));
      from.on("close", () => setTimeout(() => to.end(), roundTripMs / 2)).on("error", () => {});
    }
    near.pause();
    setTimeout(() => near.resume(), roundTripMs);
  });
}

async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server.address().port;
}

const ports = [];
let connections = 0;
for (let host = 0; host < hosts; host++) {
  const server = http2.createSecureServer(
    { cert, key, allowHTTP1: true, noDelay: true, maxSessionMemory: 1000 },
    answer,
  );
  const port = await listen(server.on("connection", () => connections++));
  ports.push(roundTripMs ? await listen(relayTo(port)) : port);
}
console.log(JSON.stringify(ports));
process.stdin.on("data", () => console.log(String(connections))).on("end", () => process.exit());
