import assert from "node:assert/strict";
import { once } from "node:events";
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { createSocketFetcher } from "../../../core/http/socket_fetcher.ts";
import { selfSigned } from "./certificate.ts";
import { client, closed, loopback, raw, serve, textOf } from "./servers.ts";

const hello = (_request, response) => response.end("hello");
const open = (options = {}) => client(createSocketFetcher({ resolve: loopback, ...options }));
const TLS = selfSigned("site.test");
const CREDENTIALS = `Basic ${btoa("me:s3cr@t")}`;

/** A proxy that wants a password, answers plain requests itself, and tunnels to `port` on loopback. */
async function serveProxy(port?, tls?) {
  const admits = (request) => request.headers["proxy-authorization"] === CREDENTIALS;
  const proxy = await serve(
    (request, response) => response.writeHead(admits(request) ? 200 : 407).end(request.url),
    tls,
  );
  proxy.server.on("connect", (request, socket) => {
    if (!admits(request)) return socket.end("HTTP/1.1 407 Who\r\n\r\n");
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    tunnel(socket, port);
  });
  return { ...proxy, address: `http://me:s3cr%40t@127.0.0.1:${proxy.port}` };
}

function tunnel(socket, port) {
  const onward = net.connect(port, "127.0.0.1").on("error", () => socket.destroy());
  socket.on("error", () => {}).on("close", () => onward.destroy()).pipe(onward).pipe(socket);
}

Deno.test("one connection serves request after request, also past small unwanted bodies", async () => {
  await using site = await serve(hello);
  await using fetcher = open();
  for (const wanted of [true, false, true]) {
    assert.equal(textOf(await fetcher.get(site.url, { wantsBody: () => wanted })), wanted ? "hello" : "");
  }
  assert.equal(site.sockets.length, 1);
});

Deno.test("headers keep their order and spelling, and wireBytes counts the body as sent", async () => {
  const body = gzipSync("a".repeat(5000));
  const lines = [["Zebra", "1"], ["Content-Encoding", "gzip"], ["zebra", "x".repeat(40_000)]];
  await using site = await serve((_request, response) => response.writeHead(200, lines.flat()).end(body));
  await using fetcher = open();
  const { headers, wireBytes } = await fetcher.get(site.url);
  assert.deepEqual(headers.slice(0, 3), lines);
  assert.equal(wireBytes, body.length);
});

Deno.test("malformed headers are read as a browser reads them, however they are split", async () => {
  const head = "HTTP/1.1 100 Go\n\nHTTP/1.1 200 OK\nA : 1\r\nno colon\r\nB: 2\r\n\t3\nbad name: 4\nC: 5\x006\r\n\r\n";
  await using fetcher = open();
  await using site = await serve(async ({ socket }) => {
    for (const character of head) {
      socket.write(character);
      await sleep(1);
    }
    socket.end("\r\n\r\nhello");
  });
  const response = await fetcher.get(site.url);
  assert.deepEqual(response.headers, [["A", "1"], ["B", "2 3"], ["C", "5 6"]]);
  assert.equal(textOf(response), "\r\n\r\nhello");
});

Deno.test("an idle connection that the server closes on the next request is no failure", async () => {
  const served = new Set();
  await using fetcher = open();
  await using site = await serve(({ socket }, response) => {
    if (served.has(socket)) socket.destroy();
    else response.end("hello");
    served.add(socket);
  });
  for (let n = 0; n < 3; n++) assert.equal(textOf(await fetcher.get(site.url)), "hello");
});

Deno.test("a connection is not reused after bytes past the end of a response", async () => {
  await using site = await serve(({ socket }) => socket.write("HTTP/1.1 200 OK\r\ncontent-length: 2\r\n\r\nhello"));
  await using fetcher = open();
  for (let n = 0; n < 2; n++) assert.equal(textOf(await fetcher.get(site.url)), "he");
  assert.equal(site.sockets.length, 2);
});

Deno.test("an endless chunk size line is refused", async () => {
  await using site = await serve(
    raw(`HTTP/1.1 200 OK\r\ntransfer-encoding: chunked\r\n\r\n1;${"a".repeat(2_000_000)}`),
  );
  await using fetcher = open();
  await assert.rejects(fetcher.get(site.url), { reason: "too-large" });
});

Deno.test("a Host header names the certificate to ask for", async () => {
  await using site = await serve(hello, TLS);
  await using fetcher = open({ ca: TLS.cert });
  assert.equal(textOf(await fetcher.get(site.url, { headers: { Host: "site.test" } })), "hello");
  assert.equal(site.requests[0].headers.host, "site.test");
});

Deno.test("a new connection that is closed without an answer is not tried again", async () => {
  await using site = await serve(({ socket }) => socket.destroy());
  await using fetcher = open();
  await assert.rejects(fetcher.get(site.url), { reason: "connection" });
  assert.equal(site.requests.length, 1);
});

Deno.test("a body declared too long is refused before it arrives", async () => {
  await using site = await serve((_request, response) => response.writeHead(200, { "content-length": 1e9 }).write("a"));
  await using fetcher = open();
  await assert.rejects(fetcher.get(site.url), { reason: "too-large" });
});

Deno.test("connections to many hosts do not pile up, and close ends the rest", async () => {
  await using site = await serve(hello);
  site.server.keepAliveTimeout = 600_000;
  {
    await using fetcher = open({ maxIdle: 8 });
    for (let n = 0; n < 20; n++) await fetcher.get(`http://host${n}.test:${site.port}/`);
    await Promise.all(site.sockets.slice(0, 12).map(closed));
    await fetcher.get(`http://host12.test:${site.port}/`);
  }
  await Promise.all(site.sockets.map(closed));
  assert.equal(site.sockets.length, 20);
});

Deno.test("a name that leads to a private address is refused, even while a connection to it is kept", async () => {
  await using site = await serve(hello);
  await using fetcher = open();
  const url = `http://inner.test:${site.port}/`;
  await fetcher.get(url);
  await assert.rejects(fetcher.get(url, { allowPrivate: false }), { reason: "private-address" });
  assert.equal(site.requests.length, 1);
});

Deno.test("a name without an address is a DNS failure, and a resolver that hangs a timeout", async () => {
  await using failing = open({ resolve: () => Promise.reject(new Error("no such name")) });
  await assert.rejects(failing.get("http://nowhere.test/"), { reason: "dns" });
  await using hanging = open({ resolve: () => new Promise(() => {}) });
  await assert.rejects(hanging.get("http://nowhere.test/", { timeoutMs: 20 }), { reason: "timeout" });
});

Deno.test("a server that has gone refuses the connection", async () => {
  await using fetcher = open();
  const site = await serve(hello);
  await fetcher.get(site.url);
  await site[Symbol.asyncDispose]();
  await assert.rejects(fetcher.get(site.url), { reason: "connection", message: "the connection was refused" });
});

// Other systems have only 127.0.0.1 on their loopback interface.
Deno.test("bind sets the source address", { ignore: Deno.build.os !== "linux" }, async () => {
  const echo = ({ socket }, response) => response.end(socket.remoteAddress);
  await using plain = await serve(echo);
  await using secure = await serve(echo, TLS);
  await using fetcher = open({ bind: "127.0.0.7", ca: TLS.cert });
  for (const url of [plain.url, `http://site.test:${plain.port}/`, `https://site.test:${secure.port}/`]) {
    assert.equal(textOf(await fetcher.get(url)), "127.0.0.7");
  }
  assert.equal(textOf(await fetcher.get("http://site.test/", { proxy: plain.url })), "127.0.0.7");
});

Deno.test("TLS needs a trusted certificate for the very host, and is guarded too", async () => {
  await using site = await serve(hello, TLS);
  await using trusting = open({ ca: TLS.cert });
  await using wary = open();
  const url = `https://site.test:${site.port}/`;
  assert.equal(textOf(await trusting.get(url)), "hello");
  await assert.rejects(wary.get(url), { reason: "tls", message: /not trusted/ });
  await assert.rejects(trusting.get(url.replace("site", "other")), { reason: "tls", message: /another host/ });
  await assert.rejects(trusting.get(site.url), { reason: "tls" });
  await assert.rejects(trusting.get(url, { allowPrivate: false }), { reason: "private-address" });
  assert.equal(site.requests.length, 1);
});

Deno.test("a timeout during the TLS handshake closes the socket", async () => {
  await using server = net.createServer((socket) => socket.resume()).listen(0, "127.0.0.1");
  await once(server, "listening");
  await using fetcher = open();
  const accepted = once(server, "connection");
  const response = fetcher.get(`https://site.test:${server.address().port}/`, { timeoutMs: 300 });
  await assert.rejects(response, { reason: "timeout" });
  await closed((await accepted)[0]);
});

Deno.test("a proxy forwards http and tunnels https, and its password stays with it", async () => {
  await using site = await serve(hello, TLS);
  await using proxy = await serveProxy(site.port);
  await using fetcher = open({ ca: TLS.cert });
  const options = { proxy: proxy.address };
  for (let n = 0; n < 2; n++) {
    assert.equal(textOf(await fetcher.get("http://site.test/a?b", options)), "http://site.test/a?b");
    assert.equal(textOf(await fetcher.get("https://site.test/", options)), "hello");
  }
  assert.equal(proxy.sockets.length, 2);
  assert.equal(site.requests[0].headers["proxy-authorization"], undefined);
  await assert.rejects(fetcher.get("https://other.test/", options), { reason: "tls" });
});

Deno.test("a proxy's failure is named without its password", async () => {
  await using proxy = await serveProxy();
  await using fetcher = open();
  const failures = [
    [proxy.address.replace("me:", "you:"), /wants a user name and password/],
    [proxy.address.replace("http", "ftp"), /not an http, https or socks5 URL/],
    [proxy.address.replace("%40", "%"), /./],
  ];
  for (const [address, message] of failures) {
    for (const url of ["http://site.test/", "https://site.test/"]) {
      const error = await fetcher.get(url, { proxy: address }).catch((error) => error);
      assert.equal(error.reason, "connection");
      assert.match(error.message, message);
      assert.doesNotMatch(Deno.inspect(error), /s3cr/);
    }
  }
});

Deno.test("a proxy may be private, but is not asked for a private target", async () => {
  await using proxy = await serveProxy();
  await using fetcher = open({ resolve: (name) => name === "inner.test" ? loopback() : Promise.reject(new Error()) });
  const options = { proxy: proxy.address, allowPrivate: false };
  assert.equal((await fetcher.get("http://outer.test/", options)).status, 200);
  for (const url of ["http://inner.test/", proxy.url]) {
    await assert.rejects(fetcher.get(url, options), { reason: "private-address" });
  }
  assert.equal(proxy.requests.length, 1);
});

for (const [scheme, tls] of [["http"], ["https", TLS]]) {
  Deno.test(`a SOCKS proxy is given the login and the host's name, and carries ${scheme}`, async () => {
    await using site = await serve(hello, tls);
    let asked = "";
    await using proxy = net.createServer(async (socket) => {
      for (const answer of [[5, 2], [1, 0], [5, 0, 0, 1, 0, 0, 0, 0, 0, 0]]) {
        asked += await once(socket, "data");
        socket.write(Uint8Array.from(answer));
      }
      tunnel(socket, site.port);
    }).listen(0, "127.0.0.1");
    await once(proxy, "listening");
    await using fetcher = open({ ca: TLS.cert });
    const options = { proxy: `socks5h://me:s3cr%40t@127.0.0.1:${proxy.address().port}` };
    for (let n = 0; n < 2; n++) assert.equal(textOf(await fetcher.get(`${scheme}://site.test/`, options)), "hello");
    assert.match(asked, /me.s3cr@t.*site\.test/s);
  });
}

Deno.test("a proxy may itself be reached over TLS", async () => {
  const localTls = selfSigned("localhost");
  await using site = await serve(hello, TLS);
  await using proxy = await serveProxy(site.port, localTls);
  await using fetcher = open({ ca: TLS.cert + localTls.cert });
  const options = { proxy: `https://me:s3cr%40t@localhost:${proxy.port}` };
  assert.equal(textOf(await fetcher.get("http://site.test/", options)), "http://site.test/");
  assert.equal(textOf(await fetcher.get("https://site.test/", options)), "hello");
});
