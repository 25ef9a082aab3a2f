import type { Plan } from "../../core/plan.ts";
import { requireToken } from "../../core/token.ts";
import type { Hub, Line } from "./hub.ts";

/** The lines to other machines. Crawls that name the same agent or server share one, and so share politeness. */
export class RemoteLines {
  readonly #open = new Map<string, { line: Line; users: number }>();

  constructor(private readonly hub: Hub) {}

  /** Opens the lines that a plan names, until `cleanup` is disposed of. */
  async reach(plan: Plan, cleanup: AsyncDisposableStack): Promise<Line[]> {
    const lines: Line[] = [];
    for (const url of new Set(plan.agent.map((url) => url.replace(/\/+$/, "")))) {
      const { HttpClientTransport } = await import("../transports/http_client.ts"), token = requireToken("--agent");
      lines.push(this.#use(url, cleanup, () => this.hub.connect(url, new HttpClientTransport(url, token), [url])));
    }
    if (plan.nats) {
      const { FLEET, NatsTransport } = await import("../transports/nats.ts");
      const { connectionOptions, withoutLogin } = await import("../transports/nats_connection.ts");
      const name = withoutLogin(plan.nats), options = connectionOptions({ ...plan, nats: plan.nats });
      lines.push(
        this.#use(plan.nats, cleanup, () => this.hub.connect(name, new NatsTransport(options, "hub"), [FLEET])),
      );
    }
    return lines;
  }

  #use(key: string, cleanup: AsyncDisposableStack, connect: () => Line): Line {
    const shared = this.#open.get(key) ?? { line: connect(), users: 0 };
    this.#open.set(key, shared);
    shared.users++;
    cleanup.defer(async () => {
      if (--shared.users === 0 && this.#open.delete(key)) await shared.line.close();
    });
    return shared.line;
  }
}
