import type { Connection } from "./dial.ts";

/** A polite crawl cycles through many hosts. With fewer idle connections than hosts, none would be reused. */
const MAX_IDLE = 1024;
const IDLE_MS = 15_000;

/** Keeps idle connections for reuse: at most `maxIdle` (by default 1,024), each for 15 s. */
export class ConnectionPool {
  /** Each idle connection and the function that closes it. The longest idle comes first. */
  readonly #idle = new Map<Connection, { close(): void; timer: ReturnType<typeof setTimeout> }>();
  readonly #idleByKey = new Map<string, Connection[]>();

  constructor(private readonly maxIdle: number = MAX_IDLE) {}

  /** Takes out the connection that was last released under `key`, if there is one. */
  take(key: string): Connection | undefined {
    const connection = this.#idleByKey.get(key)?.at(-1);
    if (connection) this.#remove(key, connection);
    return connection;
  }

  /** Takes back a connection whose response was read to its end. */
  release(key: string, connection: Connection): void {
    const close = (): void => {
      this.#remove(key, connection);
      connection.socket.destroy();
    };
    // Bytes that arrive unasked would be mistaken for the next response.
    connection.socket.on("data", close).on("end", close).on("close", close);
    this.#idle.set(connection, { close, timer: setTimeout(close, IDLE_MS) });
    this.#idleByKey.set(key, [...this.#idleByKey.get(key) ?? [], connection]);
    if (this.#idle.size > this.maxIdle) this.#idle.values().next().value!.close();
  }

  /** Closes all idle connections. */
  close(): void {
    for (const { close } of this.#idle.values()) close();
  }

  #remove(key: string, connection: Connection): void {
    const { close, timer } = this.#idle.get(connection)!;
    clearTimeout(timer);
    connection.socket.off("data", close).off("end", close).off("close", close);
    this.#idle.delete(connection);
    const others = this.#idleByKey.get(key)!.filter((other) => other !== connection);
    if (others.length) this.#idleByKey.set(key, others);
    else this.#idleByKey.delete(key);
  }
}
