import assert from "node:assert/strict";
import { decode } from "@msgpack/msgpack";
import { FrontierAgent } from "../../../actors/agent/agent.ts";
import { edgeExchange } from "../../../actors/agent/edge.ts";
import { Mailbox } from "../../../actors/mailbox.ts";
import { toCoordinatorSchema } from "../../../actors/messages.ts";
import { HttpClientTransport } from "../../../actors/transports/http_client.ts";
import { exchangeHandler } from "../../../actors/transports/http_exchange.ts";
import { HttpServerTransport } from "../../../actors/transports/http_server.ts";
import { createSocketFetcher } from "../../../core/http/socket_fetcher.ts";
import { until } from "../../support/godwit.ts";
import { plain, redirect, serveSite } from "../../support/site.ts";

const DAMAGED = Uint8Array.of(1, 2, 3);
const RULES = {
  ...{ delayMs: 0, perHost: 2, timeoutMs: 30_000, maxBytes: 100_000, headers: {}, allowPrivate: true },
  ...{ include: [], exclude: [], robotsTags: true, linkContext: false },
};

function lease(crawl, id, url, more = {}) {
  const task = { id, url, kind: "page", isSeed: false, hops: 0, tries: 0, keep: true, isRevisit: false };
  const hosts = [{ host: new URL(url).host, tasks: [task], trusted: true, probe: false }];
  return { type: "lease", crawl, id, rules: RULES, slots: 4, hosts, ...more };
}

/** Starts an agent on loopback, and connects to it as a coordinator does. */
function connectAgent(cleanup, kind = "remote") {
  const fatalErrors = [];
  const failedCrawls = [];
  const inbox = [];
  const options = {
    ...{ name: "far", kind, labels: [], allowPrivate: true },
    onError: (error) => fatalErrors.push(error),
    onCrawlError: (crawl) => failedCrawls.push(crawl),
  };
  const transport = new HttpServerTransport();
  const handler = exchangeHandler("secret", kind === "edge" ? edgeExchange(options) : transport.exchange);
  const server = cleanup.use(Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, handler));
  if (kind !== "edge") {
    const fetcher = cleanup.adopt(createSocketFetcher(), (fetcher) => fetcher.close());
    cleanup.adopt(new FrontierAgent(transport, { ...options, fetcher }), (agent) => agent.close());
  }
  const url = `http://127.0.0.1:${server.addr.port}`;
  const mailbox = new Mailbox(new HttpClientTransport(url, "secret"), toCoordinatorSchema);
  cleanup.defer(() => mailbox.close());
  mailbox.listen({ message: (message) => inbox.push(message), error: assert.fail });
  return {
    fatalErrors,
    failedCrawls,
    send: (message) => mailbox.send(url, message),
    /** Makes the agent's transport throw on one crawl's shipments. */
    breakShipments(crawl) {
      const send = transport.send.bind(transport);
      transport.send = (to, payload) => {
        const [, message] = decode(payload);
        if (message.type === "shipment" && message.crawl === crawl) throw new Error("cannot send");
        send(to, payload);
      };
    },
    errors: () => inbox.filter(({ type }) => type === "error"),
    outcomes: (crawl) =>
      inbox.filter((message) => message.crawl === crawl).flatMap(({ results = [] }) => results)
        .map(({ outcome }) => outcome.type),
  };
}

const FAULTS = {
  "a damaged model in a lease": (url) => [lease("bad", 2, url, { model: { hash: "h", judge: DAMAGED } })],
  "a damaged model that was asked for": (url) => [
    lease("bad", 2, url, { model: { hash: "h" } }),
    { type: "model", crawl: "bad", asked: "h", hash: "h", judge: DAMAGED },
  ],
  "a lease renewal that cannot be sent": (_url, agent) => {
    agent.breakShipments("bad");
    return [];
  },
};

for (const [fault, messagesFor] of Object.entries(FAULTS)) {
  Deno.test(`${fault} ends only its own crawl, and is reported to the coordinator`, async () => {
    await using cleanup = new AsyncDisposableStack();
    const release = Promise.withResolvers();
    const site = cleanup.use(await serveSite({ "*": () => release.promise, "/robots.txt": { status: 404 } }));
    const agent = connectAgent(cleanup);
    agent.send(lease("good", 1, `${site.origin}/good`));
    agent.send(lease("bad", 1, `${site.origin}/bad`));
    await until(() => site.asked().length === 2);

    messagesFor(`${site.origin}/never`, agent).forEach(agent.send);
    await until(() => agent.errors().length);
    release.resolve([]);
    await until(() => agent.outcomes("good").length);

    const [{ message, stack, ...error }] = agent.errors();
    assert.deepEqual(error, { type: "error", crawl: "bad" });
    assert(message && stack.includes(message));
    assert.deepEqual([agent.outcomes("good"), agent.outcomes("bad")], [["page"], []]);
    assert.deepEqual([agent.failedCrawls, agent.fatalErrors, site.count("/never")], [["bad"], [], 0]);
  });
}

Deno.test("an error at the end of a task is reported, and the agent takes further leases", async () => {
  await using cleanup = new AsyncDisposableStack();
  const site = cleanup.use(await serveSite({ "/": [] }));
  const agent = connectAgent(cleanup);
  agent.breakShipments("bad");
  agent.send(lease("bad", 1, site.home));
  await until(() => agent.errors().length);
  agent.send(lease("good", 1, site.home));
  await until(() => agent.outcomes("good").length);
  assert.partialDeepStrictEqual(agent.errors(), [{ crawl: "bad", message: "cannot send" }]);
  assert.deepEqual([agent.outcomes("good"), agent.fatalErrors], [["page"], []]);
});

Deno.test("an edge agent reports a crawl's error too", async () => {
  await using cleanup = new AsyncDisposableStack();
  const site = cleanup.use(await serveSite({}));
  const agent = connectAgent(cleanup, "edge");
  agent.send(lease("bad", 1, site.home, { model: { hash: "h", judge: DAMAGED } }));
  await until(() => agent.errors().length);
  assert.deepEqual([agent.errors()[0].crawl, agent.fatalErrors], ["bad", []]);
});

Deno.test("an edge agent returns a redirect whose delay could outlast its request", async () => {
  await using cleanup = new AsyncDisposableStack();
  const site = cleanup.use(await serveSite({ "/": redirect("/next"), "/next": plain("") }));
  const agent = connectAgent(cleanup, "edge");
  const message = lease("slow", 1, site.home, { rules: { ...RULES, delayMs: 120_000 } });
  const robots = [{ origin: site.origin, text: "", fetchedAt: Date.now() }];
  message.hosts[0].handover = { waitMs: 0, slowdownMs: 0, memory: { robots } };
  agent.send(message);
  await until(() => agent.outcomes("slow").length);
  assert.deepEqual([agent.outcomes("slow"), site.asked()], [["redirect"], ["/"]]);
});
