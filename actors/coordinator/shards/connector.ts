import { setTimeout as sleep } from "node:timers/promises";
import { clusterNameOf } from "../../../core/config/cluster.ts";
import type { Plan } from "../../../core/config/plan.ts";
import { JobError, UserError } from "../../../core/errors.ts";
import { Broker, SHARD_PERMISSIONS } from "../../transports/nats_broker.ts";
import { connectionOptions, problemOf, withoutCredentials } from "../../transports/nats_connection.ts";
import { NatsServers } from "../../transports/nats_servers.ts";
import type { ConnectionProblem } from "../../transports/transport.ts";

/** The time between two tries to reach the broker. */
const RETRY_MS = 1000;

/** Reaches the broker that `--cluster` names, through any of its servers. */
export class Connector {
  /** The broker, for messages. */
  readonly name: string;
  readonly #crawl: string;
  readonly #options: ReturnType<typeof connectionOptions>;
  readonly #servers: NatsServers;

  /** Throws an `InputError` if a file of the TLS options cannot be read. */
  constructor(plan: Plan) {
    this.name = withoutCredentials(plan.cluster!);
    this.#crawl = clusterNameOf(plan.cluster!);
    this.#options = connectionOptions({ ...plan, nats: plan.cluster! });
    this.#servers = new NatsServers([this.#options.servers!].flat());
  }

  /** Gives `use` a connection, and closes that afterwards. Returns what went wrong, but throws a `UserError`. */
  async try(use: (broker: Broker) => Promise<void>): Promise<ConnectionProblem | undefined> {
    let problem: ConnectionProblem | undefined;
    for (const server of this.#servers.inTurn) {
      let broker: Broker | undefined;
      try {
        broker = await Broker.open(server, this.#options, this.#crawl);
        await this.#servers.noteUse(server, broker.connection.getServers().filter(({ gossiped }) => gossiped));
        return void await use(broker);
      } catch (error) {
        if (error instanceof UserError) throw error;
        if (!problem?.permanent) problem = problemOf(error, SHARD_PERMISSIONS);
        if (broker) break;
      } finally {
        await broker?.close();
      }
    }
    return problem;
  }

  /** The error for a problem that waiting would not mend. */
  refusal({ detail }: ConnectionProblem): JobError {
    return new JobError(`Cannot use the broker ${this.name}: ${detail}.`);
  }

  /** Waits until the next try is due, or `signal` aborts. */
  pause(signal?: AbortSignal): Promise<void> {
    return sleep(RETRY_MS, undefined, { signal }).catch(() => {});
  }
}
