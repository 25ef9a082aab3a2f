import assert from "node:assert/strict";
import { promisify } from "node:util";
import { guardedLookup } from "../../../core/http/guard.ts";

async function offered(addresses, allowPrivate, bind?) {
  const lookup = promisify(guardedLookup(() => Promise.resolve(addresses), allowPrivate, bind));
  return (await lookup("site.test", { all: true })).map(({ address }) => address);
}

Deno.test("of a name's addresses, a socket is offered only those that it may dial", async () => {
  const mixed = ["10.0.0.1", "93.184.216.34", "::1", "2606:2800::1"];
  assert.deepEqual(await offered(mixed, true), mixed);
  assert.deepEqual(await offered(mixed, false), ["93.184.216.34", "2606:2800::1"]);
  assert.deepEqual(await offered(mixed, false, "192.168.0.2"), ["93.184.216.34"]);
  await assert.rejects(offered(["10.0.0.1"], false), { reason: "private-address" });
  await assert.rejects(offered(["::1"], true, "192.168.0.2"), { reason: "connection" });
});
