import { KvTransport } from "../../../actors/transports/kv.ts";
import { testConformance } from "./conformance.ts";

testConformance("KV queues", (cleanup) => {
  const dir = cleanup.adopt(Deno.makeTempDirSync(), (dir) => Deno.remove(dir, { recursive: true }));
  return { coordinator: new KvTransport(dir, "hub"), agent: new KvTransport(dir, "agent"), address: "agent" };
});
