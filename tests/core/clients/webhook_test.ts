import assert from "node:assert/strict";
import { text } from "node:stream/consumers";
import { deliver, newWebhookSecret, webhookProblem } from "../../../core/clients/webhook.ts";
import { standard } from "../../../core/webhooks/standard.ts";
import { endless, serve } from "../http/servers.ts";

const manual = Deno.readTextFileSync(new URL("../../../docs/alarms.md", import.meta.url));
const { readDelivery } = await import(
  `data:text/javascript,${encodeURIComponent(manual.match(/```js\n(.*?)```/s)[1])}`
);

const secret = newWebhookSecret();
const delivery = { id: "change_1", body: JSON.stringify({ diff: "+ Fähre: 19 €" }) };
const send = (url, options = {}, signal = new AbortController().signal) =>
  deliver(delivery, { url, format: standard, secret, allowPrivate: true, proxy: "", ...options }, signal);
const answering = (status, headers?) => serve((_, response) => response.writeHead(status, headers).end());

/** What arrives when a delivery goes to the URL that `urlOf` makes from the receiver's. */
async function received(urlOf = (url) => url) {
  let body;
  await using receiver = await serve(async (request, response) => {
    body = await text(request);
    response.writeHead(204).end();
  });
  assert.equal((await send(urlOf(receiver.url))).outcome, "delivered");
  const { method, url, headers } = receiver.requests[0];
  return { method, url, headers, body };
}

Deno.test("the manual's receiver accepts a delivery, and refuses one that was altered", async () => {
  const { method, headers, body } = await received();
  assert.deepEqual([method, headers["content-type"], body], ["POST", "application/json", delivery.body]);
  assert.deepEqual(readDelivery(secret, headers, body), JSON.parse(delivery.body));
  assert.throws(() => readDelivery(newWebhookSecret(), headers, body), { name: "WebhookVerificationError" });
  assert.throws(() => readDelivery(secret, headers, body.replace("19", "91")), { name: "WebhookVerificationError" });
  assert.throws(() => readDelivery(secret, { ...headers, "webhook-id": "change_2" }, body), {
    name: "WebhookVerificationError",
  });
  assert.throws(
    () => readDelivery(secret, { ...headers, "webhook-timestamp": `${headers["webhook-timestamp"] - 1}` }, body),
    { name: "WebhookVerificationError" },
  );
  assert.throws(() => readDelivery(secret, {}, body), { name: "WebhookVerificationError" });
});

Deno.test("a user name and password in the URL are sent as Basic authentication", async () => {
  const { url, headers } = await received((url) => `${url.replace("//", "//ann:p%40ss@")}hook?team=1`);
  assert.deepEqual([url, headers.authorization], ["/hook?team=1", `Basic ${btoa("ann:p@ss")}`]);
});

Deno.test("a redirect is a failure, and is not followed", async () => {
  await using elsewhere = await answering(200);
  await using receiver = await answering(307, { location: elsewhere.url });
  assert.match((await send(receiver.url)).detail, /307.*redirect/);
  assert.equal(elsewhere.requests.length, 0);
});

Deno.test("of all statuses only 410 is final, and Retry-After is passed on", async () => {
  for (const status of [401, 404, 410, 429, 503]) {
    await using receiver = await answering(status, { "retry-after": "7" });
    const detail = `the receiver answered ${status}`;
    assert.deepEqual(await send(receiver.url), { outcome: status === 410 ? "gone" : "failed", detail, waitMs: 7000 });
  }
});

Deno.test("an error's text is quoted short and printable, and without the secrets of the URL", async () => {
  await using receiver = await serve((request, response) => {
    const { url, headers } = request;
    response.writeHead(404).write(`no_hooks \x1b[2J\n${url} ${encodeURIComponent(url)} ${headers.authorization} p@ss `);
    endless("x".repeat(2000))(request, response);
  });
  const { detail } = await send(`${receiver.url.replace("//", "//ann:p%40ss@")}hooks/T0KEN-12345?auth=KEY-67890`);
  assert.match(
    detail,
    /^the receiver answered 404 \(no_hooks \[2J \/\*{3}\/\*{3}\?auth=\*{3} .* Basic \*{3} \*{3} x+…\)$/,
  );
  assert.doesNotMatch(detail, /T0KEN|KEY/);
  assert(detail.length < 250);
});

Deno.test("a receiver that hangs up gets one try, and may get another later", async () => {
  await using receiver = await serve((request) => request.socket.destroy());
  const { outcome } = await send(receiver.url);
  assert.deepEqual([outcome, receiver.requests.length], ["failed", 1]);
});

Deno.test("a private address is not dialled unless it is allowed", async () => {
  await using receiver = await answering(200);
  for (const url of [receiver.url, `http://localhost:${receiver.port}/`]) {
    const { detail, outcome } = await send(url, { allowPrivate: false });
    assert.match(detail, /not a public address/);
    assert.equal(outcome, "blocked");
  }
  assert.equal(receiver.sockets.length, 0);
});

Deno.test("a delivery goes through the named proxy", async () => {
  await using receiver = await answering(500);
  await using proxy = await answering(200);
  assert.equal((await send(receiver.url, { proxy: proxy.url })).outcome, "delivered");
  assert.deepEqual(proxy.requests.map(({ method, url }) => [method, url]), [["POST", receiver.url]]);
});

Deno.test("the signal ends a delivery that is under way", async () => {
  const stop = new AbortController();
  await using receiver = await serve(() => stop.abort(new Error("stopped")));
  await assert.rejects(send(receiver.url, {}, stop.signal), /stopped/);
});

Deno.test("a malformed URL, secret or id is named, and nothing is sent", async () => {
  await using receiver = await answering(200);
  const target = { url: receiver.url, format: standard, secret, allowPrivate: true, proxy: "" };
  assert.equal(webhookProblem(target), undefined);
  assert.match(webhookProblem({ url: "hooks/1", secret }), /not an http or https URL/);
  for (const secret of ["", "whsec_c2hvcnQ=", "a long passphrase that is not in base64, however long"]) {
    assert.match((await send(receiver.url, { secret })).detail, /whsec_/);
  }
  assert.equal((await deliver({ id: "1.2", body: "{}" }, target, new AbortController().signal)).outcome, "blocked");
  assert.equal(receiver.sockets.length, 0);
});
