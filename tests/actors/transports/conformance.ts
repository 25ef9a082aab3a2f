import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { until } from "../../support/godwit.ts";

function inboxOf(transport) {
  const inbox = [];
  transport.listen({ message: (from, payload) => inbox.push({ from, payload }), error: (error) => assert.fail(error) });
  return inbox;
}

/** Tests what every transport must do. `connect` gives both ends, and the address that reaches the agent. */
export function testConformance(transportName, connect, options = {}) {
  const test = (name, body) =>
    Deno.test(`${transportName}: ${name}`, { sanitizeOps: false, sanitizeResources: false, ...options }, async () => {
      await using cleanup = new AsyncDisposableStack();
      const { coordinator, agent, address } = await connect(cleanup);
      for (const transport of [agent, coordinator]) cleanup.defer(() => transport.close());
      const atCoordinator = inboxOf(coordinator);
      const atAgent = inboxOf(agent);
      // Send until both directions work.
      await until(async () => {
        coordinator.send(address, Uint8Array.of(0));
        if (atAgent.length) agent.send(atAgent[0].from, Uint8Array.of(0));
        await sleep(100);
        return atCoordinator.length;
      });
      const coordinatorAddress = atAgent[0].from;
      const agentAddress = atCoordinator[0].from;
      const payloads = (inbox) => () =>
        inbox.map(({ payload }) => Uint8Array.from(payload)).filter((p) => p.length > 1);
      await body({
        coordinator,
        agent,
        directions: [
          { send: (payload) => coordinator.send(agentAddress, payload), received: payloads(atAgent) },
          { send: (payload) => agent.send(coordinatorAddress, payload), received: payloads(atCoordinator) },
        ],
      });
    });

  test("a burst of messages arrives in both directions", async ({ directions }) => {
    const numbers = Array.from({ length: 100 }, (_, index) => index);
    for (const { send, received } of directions) {
      for (const number of numbers) send(Uint8Array.of(number, 7));
      await until(() => received().length >= numbers.length);
      assert.deepEqual(received().map(([number]) => number).sort((a, b) => a - b), numbers);
    }
  });

  test("payloads past the transport's own limits arrive whole", async ({ directions }) => {
    const payloads = [63 * 1024, 65_537, 1024 * 1024, 3_000_001].map((size) => Uint8Array.from(randomBytes(size)));
    for (const { send, received } of directions) {
      payloads.forEach(send);
      await until(() => received().length === payloads.length);
      assert.deepEqual(received().sort((a, b) => a.length - b.length), payloads);
    }
  });

  test("a view into a larger buffer is sent as just that view", async ({ directions }) => {
    const view = new Uint8Array(200_000).fill(5, 10, 13).subarray(10, 13);
    for (const { send, received } of directions) {
      send(view);
      await until(() => received().length);
      assert.deepEqual(received(), [Uint8Array.of(5, 5, 5)]);
    }
  });

  test("what is sent just before closing still arrives", async ({ coordinator, directions: [toAgent] }) => {
    toAgent.send(Uint8Array.of(1, 2));
    await coordinator.close();
    await until(() => toAgent.received().length);
  });

  test("a closed end receives nothing, and sending to or from it is no error", async ({ agent, directions }) => {
    await agent.close();
    for (const { send } of directions) send(Uint8Array.of(1, 2));
    await sleep(300);
    assert.deepEqual(directions.flatMap(({ received }) => received()), []);
  });
}
