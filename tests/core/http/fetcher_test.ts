// The conformance suite: what holds for every Fetcher.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import zlib from "node:zlib";
import { headerValue, headerValues } from "../../../core/http/fetcher.ts";
import { createNativeFetcher } from "../../../core/http/native_fetcher.ts";
import { createSocketFetcher } from "../../../core/http/socket_fetcher.ts";
import { client, closed, endless, loopback, raw, serve, textOf } from "./servers.ts";

const TEXT = Array.from({ length: 3000 }, (_, n) => `word${n * 7919}`).join(" ");
const GZIP = zlib.gzipSync(TEXT);
const BOMB = zlib.gzipSync(Buffer.alloc(20_000_000));

const CHUNKED = "HTTP/1.1 200 OK\r\ncontent-length: 99\r\ntransfer-encoding: chunked\r\n\r\n";

const encoded = (coding, bytes) => (request, response) => {
  if (request.headers["accept-encoding"] === "identity") response.end(TEXT);
  else response.writeHead(200, { "content-encoding": coding }).end(bytes);
};

const READABLE = {
  "a plain body": (_request, response) => response.end(TEXT),
  "a body that ends with the connection": raw(`HTTP/1.0 200 OK\r\n\r\n${TEXT}`),
  "a body after early hints": raw(`HTTP/1.1 103 Early Hints\r\nlink: </a>\r\n\r\nHTTP/1.1 200 OK\r\n\r\n${TEXT}`),
  "a status line without a phrase": raw(`HTTP/1.1 200\r\n\r\n${TEXT}`),
  "header lines that end in a bare line feed": raw(`HTTP/1.1 200 OK\nserver: old\n\n${TEXT}`),
  "a body after a 100 that was not asked for": raw(`HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 200 OK\r\n\r\n${TEXT}`),
  "a length given twice": raw(`HTTP/1.1 200 OK\r\n${`content-length: ${TEXT.length}\r\n`.repeat(2)}\r\n${TEXT}`),
  "a length given twice in one line": raw(
    `HTTP/1.1 200 OK\r\ncontent-length: ${TEXT.length}, ${TEXT.length}\r\n\r\n${TEXT}`,
  ),
  "chunked given twice": raw(
    `HTTP/1.1 200 OK\r\ntransfer-encoding: chunked, chunked\r\n\r\n${TEXT.length.toString(16)}\r\n${TEXT}\r\n0\r\n\r\n`,
  ),
  "chunks beside a length": raw(
    "HTTP/1.1 200 OK\r\ncontent-length: 5\r\ntransfer-encoding: chunked\r\n\r\n" +
      `${TEXT.length.toString(16)}\r\n${TEXT}\r\n0\r\n\r\n`,
  ),
  "gzip": encoded("gzip", GZIP),
  "x-gzip": encoded("x-gzip", GZIP),
  "gzip in capitals": encoded("GZIP", GZIP),
  "deflate": encoded("deflate", zlib.deflateSync(TEXT)),
  "raw deflate": encoded("deflate", zlib.deflateRawSync(TEXT)),
  "Brotli": encoded("br", zlib.brotliCompressSync(TEXT)),
  "zstd": encoded("zstd", zlib.zstdCompressSync(TEXT)),
  "stacked codings": encoded("deflate, gzip", zlib.gzipSync(zlib.deflateSync(TEXT))),
  "gzip without its trailer": encoded("gzip", GZIP.subarray(0, -8)),
  "plain text labelled gzip": encoded("gzip", TEXT),
  "a coding that is none": encoded("utf-8", TEXT),
};

const REFUSED = {
  "a body shorter than declared": ["cut-off", raw("HTTP/1.1 200 OK\r\ncontent-length: 99\r\n\r\nhalf")],
  "a short body on a closing connection": [
    "cut-off",
    raw("HTTP/1.1 200 OK\r\nconnection: close\r\ncontent-length: 99\r\n\r\nhalf"),
  ],
  "chunks without the last one": [
    "cut-off",
    raw("HTTP/1.1 200 OK\r\nconnection: close\r\ntransfer-encoding: chunked\r\n\r\n4\r\nhalf\r\n"),
  ],
  "a chunk size that is no number": ["cut-off", raw(`${CHUNKED}1\r\na\r\nzz\r\n\r\n`)],
  "a negative chunk size": ["cut-off", raw(`${CHUNKED}1\r\na\r\n-6\r\n\r\n`)],
  "a length that is no number": ["connection", raw("HTTP/1.1 200 OK\r\ncontent-length: many\r\n\r\nab")],
  "a negative length": ["connection", raw("HTTP/1.1 200 OK\r\ncontent-length: -1\r\n\r\nab")],
  "two lengths that differ": ["connection", raw("HTTP/1.1 200 OK\r\ncontent-length: 1\r\ncontent-length: 2\r\n\r\nab")],
  "endless headers": ["too-large", raw(`HTTP/1.1 200 OK\r\nx: ${"a".repeat(2_000_000)}`)],
  "a status below 100": ["connection", raw("HTTP/1.1 099 Odd\r\n\r\n")],
  "a hang-up": ["connection", raw("")],
  "an answer in another protocol": ["connection", raw("220 mail ready\r\n")],
  "damaged data": ["bad-encoding", raw("HTTP/1.1 200 OK\r\ncontent-encoding: deflate\r\n\r\n\x07\x00\x01\x02")],
  "a long body": ["too-large", (_request, response) => response.end("x".repeat(1_000_001))],
  "an endless body": ["too-large", endless(Buffer.alloc(300_000))],
  "a compression bomb": ["too-large", encoded("gzip", BOMB)],
  "a bomb inside a bomb": ["too-large", encoded("gzip, gzip", zlib.gzipSync(BOMB))],
};

for (const [name, create] of Object.entries({ socket: createSocketFetcher, native: createNativeFetcher })) {
  const test = (sentence, handler, check) =>
    Deno.test(`the ${name} fetcher ${sentence}`, async () => {
      await using site = await serve(handler);
      await using fetcher = client(create({ resolve: loopback }));
      await check((options) => fetcher.get(site.url, options), site, fetcher);
    });

  for (const [what, handler] of Object.entries(READABLE)) {
    test(`reads ${what}`, handler, async (get) => assert.equal(textOf(await get()), TEXT));
  }

  for (const [what, [reason, handler]] of Object.entries(REFUSED)) {
    test(`refuses ${what} as ${reason}`, handler, (get) => assert.rejects(get(), { name: "FetchError", reason }));
  }

  for (const what of ["a plain body", "gzip", "Brotli", "zstd", "stacked codings"]) {
    test(`holds ${what} to exactly maxBytes`, READABLE[what], async (get) => {
      assert.equal(textOf(await get({ maxBytes: TEXT.length })), TEXT);
      await assert.rejects(get({ maxBytes: TEXT.length - 1 }), { reason: "too-large" });
      assert.equal(textOf(await get({ maxBytes: 100, truncate: true })), TEXT.slice(0, 100));
    });
  }

  test("reads an empty body labelled gzip", (_request, response) => {
    response.writeHead(200, { "content-encoding": "gzip", "transfer-encoding": "chunked" }).end();
  }, async (get) => assert.equal((await get()).body.length, 0));

  test(
    "reads a 304 that declares a length",
    raw("HTTP/1.1 304 Same\r\ncontent-length: 9999999\r\n\r\n"),
    async (get) => {
      assert.equal((await get()).status, 304);
    },
  );

  test("sends the target and headers as given", READABLE["a plain body"], async (_get, site, fetcher) => {
    await fetcher.get(`${site.url}/a%2Fb?`, { headers: { "user-agent": "godwit" } });
    assert.equal(site.requests[0].url, "//a%2Fb?");
    assert.equal(site.requests[0].headers["user-agent"], "godwit");
    assert.match(site.requests[0].headers["accept-encoding"], /gzip/);
  });

  test(
    "follows no redirect and alters no byte of a header",
    raw("HTTP/1.1 302 Found\r\nLocation: /caf\xc3\xa9\r\nSet-Cookie: a=1\r\nSet-Cookie: b=2\r\n\r\n"),
    async (get) => {
      const { status, headers } = await get();
      assert.equal(status, 302);
      assert.equal(headerValue(headers, "location"), "/caf\xc3\xa9");
      assert.deepEqual(headerValues(headers, "set-cookie"), ["a=1", "b=2"]);
    },
  );

  test("hangs up on an unwanted body", endless("a"), async (get, site) => {
    assert.equal((await get({ wantsBody: () => false })).body.length, 0);
    await closed(site.sockets[0]);
  });

  for (const [what, handler] of Object.entries({ "a silent server": () => {}, "a dripping body": endless("a") })) {
    test(`times out on ${what} and hangs up`, handler, async (get, site) => {
      await assert.rejects(get({ timeoutMs: 150 }), { reason: "timeout" });
      await Promise.all(site.sockets.map(closed));
    });
  }

  test("rejects with the reason of its signal", () => {}, async (get, site) => {
    const stop = new AbortController();
    const reason = new Error("stopped");
    site.server.on("request", () => stop.abort(reason));
    await assert.rejects(get({ signal: stop.signal }), reason);
    await assert.rejects(get({ signal: stop.signal }), reason);
    assert.equal(site.requests.length, 1);
  });

  test("does not quote a bad header of the request", () => {}, async (get) => {
    await assert.rejects(get({ headers: { authorization: "secret\r\nx: y" } }), (error) => {
      return error.reason === "unreadable" && !error.message.includes("secret");
    });
  });

  test("names TLS to a plain port as a TLS failure", () => {}, async (_get, site, fetcher) => {
    await assert.rejects(fetcher.get(site.url.replace("http", "https")), { reason: "tls" });
  });

  test("refuses every spelling of a private address unless allowed", () => {}, async (_get, site, fetcher) => {
    for (const host of ["127.0.0.1", "0x7f000001", "[::ffff:127.0.0.1]", "localhost"]) {
      const response = fetcher.get(`http://${host}:${site.port}/`, { allowPrivate: false });
      await assert.rejects(response, { reason: "private-address" });
    }
    assert.equal(site.sockets.length, 0);
  });
}
