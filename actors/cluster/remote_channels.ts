import type { Plan } from "../../core/config/plan.ts";
import { requireToken } from "../../core/config/token.ts";
import type { Channel, Cluster } from "./cluster.ts";

/** The channels to other machines. Crawls that name the same agent or server share one, and so share politeness. */
export class RemoteChannels {
  readonly #open = new Map<string, { channel: Channel; users: number }>();

  constructor(private readonly cluster: Cluster) {}

  /** Opens the channels that a plan names, until `cleanup` is disposed of. */
  async reach(plan: Plan, cleanup: AsyncDisposableStack): Promise<Channel[]> {
    const channels: Channel[] = [];
    for (const url of new Set(plan.agent.map((url) => url.replace(/\/+$/, "")))) {
      const { HttpClientTransport } = await import("../transports/http_client.ts");
      const token = requireToken("--agent");
      channels.push(
        this.#use(url, cleanup, () => this.cluster.connect(url, new HttpClientTransport(url, token), [url])),
      );
    }
    if (plan.nats) {
      const { BROADCAST, NatsTransport } = await import("../transports/nats.ts");
      const { connectionOptions, withoutCredentials } = await import("../transports/nats_connection.ts");
      const name = withoutCredentials(plan.nats);
      const options = connectionOptions({ ...plan, nats: plan.nats });
      channels.push(
        this.#use(plan.nats, cleanup, () => this.cluster.connect(name, new NatsTransport(options, "hub"), [BROADCAST])),
      );
    }
    return channels;
  }

  #use(key: string, cleanup: AsyncDisposableStack, connect: () => Channel): Channel {
    const shared = this.#open.get(key) ?? { channel: connect(), users: 0 };
    this.#open.set(key, shared);
    shared.users++;
    cleanup.defer(async () => {
      if (--shared.users === 0 && this.#open.delete(key)) await shared.channel.close();
    });
    return shared.channel;
  }
}
