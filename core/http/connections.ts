import { type Connection, dial, type DialOptions } from "./dial.ts";
import type { FetchRequest } from "./fetcher.ts";

/** Polite crawling goes round many hosts, and with fewer kept than those, none would be used twice. */
const MAX_IDLE = 1024;

/** Keeps a bounded number of connections for reuse, however many hosts are visited. */
export class Connections {
  readonly #options: DialOptions;
  /** Every open connection, and the key of the requests that it may serve. */
  readonly #keys = new Map<Connection, string>();
  /** The longest idle comes first. */
  readonly #idle = new Set<Connection>();
  readonly #idleByKey = new Map<string, Connection[]>();

  constructor(options: DialOptions, private readonly maxIdle: number = MAX_IDLE) {
    this.#options = options;
  }

  takeIdle(url: URL, request: FetchRequest): Connection | undefined {
    return this.#take(keyOf(url, request), "pop");
  }

  async open(url: URL, request: FetchRequest): Promise<Connection> {
    const connection = await dial(url, request, this.#options);
    this.#keys.set(connection, keyOf(url, request));
    return connection;
  }

  /** Takes back a connection whose response was read to its end. */
  release(connection: Connection): void {
    const key = this.#keys.get(connection);
    if (key === undefined) return;
    this.#idleByKey.set(key, [...this.#idleByKey.get(key) ?? [], connection]);
    const [oldest] = this.#idle.add(connection);
    if (this.#idle.size > this.maxIdle) this.destroy(this.#take(this.#keys.get(oldest)!, "shift")!);
  }

  async destroy(connection: Connection): Promise<void> {
    if (this.#keys.delete(connection)) await connection.destroy();
  }

  async close(): Promise<void> {
    this.#idle.clear();
    this.#idleByKey.clear();
    await Promise.all([...this.#keys.keys()].map((connection) => this.destroy(connection)));
  }

  #take(key: string, end: "pop" | "shift"): Connection | undefined {
    const idle = this.#idleByKey.get(key);
    const connection = idle?.[end]();
    if (!idle?.length) this.#idleByKey.delete(key);
    if (connection) this.#idle.delete(connection);
    return connection;
  }
}

/** Requests share a connection only if they agree in all that decided where it may lead. */
function keyOf(url: URL, { allowPrivate, proxy }: FetchRequest): string {
  return `${url.origin} ${allowPrivate} ${proxy}`;
}
