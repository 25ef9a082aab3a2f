import { BROADCAST, NatsTransport } from "../../../actors/transports/nats.ts";
import { connectionOptions } from "../../../actors/transports/nats_connection.ts";
import { findNatsServer, startNats } from "../../support/fleet.ts";
import { workspace } from "../../support/godwit.ts";
import { testConformance } from "./conformance.ts";

testConformance("NATS", async (cleanup) => {
  const options = connectionOptions({ nats: (await startNats(cleanup.use(workspace()))).url });
  return {
    coordinator: new NatsTransport(options, "hub"),
    agent: new NatsTransport(options, "agent"),
    address: BROADCAST,
  };
}, { ignore: !findNatsServer() });
