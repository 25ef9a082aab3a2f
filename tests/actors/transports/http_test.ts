import assert from "node:assert/strict";
import { frame, readFrames } from "../../../actors/transports/frames.ts";
import { HttpClientTransport } from "../../../actors/transports/http_client.ts";
import { exchangeHandler, MAX_REQUEST_BYTES } from "../../../actors/transports/http_exchange.ts";
import { HttpServerTransport } from "../../../actors/transports/http_server.ts";
import { testConformance } from "./conformance.ts";

function serve(exchange) {
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, exchangeHandler("secret", exchange));
  return Object.assign(server, { url: `http://127.0.0.1:${server.addr.port}` });
}

testConformance("HTTP", (cleanup) => {
  const agent = new HttpServerTransport();
  const { url } = cleanup.use(serve(agent.exchange));
  return { coordinator: new HttpClientTransport(url, "secret"), agent, address: url };
});

Deno.test("an agent answers /healthz to anyone, and all else only with the token and within the size limit", async () => {
  await using server = serve(() => ReadableStream.from([]));
  async function statusOf(path, token, body = frame([Uint8Array.of(1)])) {
    const headers = { "godwit-caller": "test", ...token && { authorization: `Bearer ${token}` } };
    const response = await fetch(server.url + path, { method: "POST", headers, body });
    await response.body.cancel();
    return response.status;
  }
  assert.equal(await statusOf("/healthz"), 200);
  for (const token of [undefined, "wrong", "secret2"]) assert.equal(await statusOf("/exchange", token), 401);
  assert.equal(await statusOf("/exchange", "secret"), 200);
  assert.equal(await statusOf("/exchange", "secret", Uint8Array.of(255, 255, 255, 255)), 413);

  const megabyte = frame([new Uint8Array(2 ** 20)]);
  let sent = 0;
  const body = new ReadableStream({ pull: (stream) => void (sent += megabyte.length, stream.enqueue(megabyte)) });
  const headers = { "godwit-caller": "test", "authorization": "Bearer secret" };
  const endless = new Request("http://agent/exchange", { method: "POST", headers, body });
  assert.equal((await exchangeHandler("secret", assert.fail)(endless)).status, 413);
  assert(sent < 2 * MAX_REQUEST_BYTES);
});

Deno.test("frames are read the same however the stream is cut up, and an incomplete frame is dropped", async () => {
  const payloads = [Uint8Array.of(1, 2, 3), new Uint8Array(), new Uint8Array(300).fill(9)];
  const bytes = frame([...payloads, Uint8Array.of(4, 4)]).subarray(0, -1);
  for (const size of [1, 3, 7, 1000]) {
    const chunks = Array.from(
      { length: Math.ceil(bytes.length / size) },
      (_, n) => bytes.subarray(n * size, (n + 1) * size),
    );
    assert.deepEqual(
      await Array.fromAsync(readFrames(ReadableStream.from(chunks), 300), (p) => Uint8Array.from(p)),
      payloads,
    );
  }
});
