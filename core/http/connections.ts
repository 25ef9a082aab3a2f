import type { Client, Dispatcher } from "undici";
// This part of undici loads in a sixth of the time of the whole, and every Worker has to load it.
import UntypedClient from "undici/lib/dispatcher/client.js";
import type { FetchRequest } from "./fetcher.ts";
import { guardedLookup, refusePrivateLiteral, refusePrivateName, type Resolver, systemResolver } from "./guard.ts";
import { proxyFor } from "./proxy.ts";

export interface DialOptions {
  /** The source address. */
  bind?: string;
  /** In place of the system's DNS. */
  resolve?: Resolver;
  /** Certificate authorities to trust in place of the usual ones, as PEM. */
  ca?: string;
}

/** Serves one request at a time. */
export interface Connection {
  /** Requests may share a connection only if they agree in all that decided where it leads. */
  key: string;
  dispatcher: Dispatcher;
}

const MAX_IDLE = 128;
const MAX_HEADER_BYTES = 256 * 1024;

/** Opens connections, and keeps a bounded number of them for reuse, however many hosts are visited. */
export class Connections {
  readonly #options: DialOptions;
  readonly #all = new Set<Connection>();
  /** The longest idle comes first. */
  readonly #idle: Connection[] = [];

  constructor(options: DialOptions) {
    this.#options = options;
  }

  takeIdle(url: URL, request: FetchRequest): Connection | undefined {
    const key = keyOf(url, request);
    const index = this.#idle.findLastIndex((connection) => connection.key === key);
    return index < 0 ? undefined : this.#idle.splice(index, 1)[0];
  }

  async open(url: URL, request: FetchRequest): Promise<Connection> {
    const proxy = proxyFor(url, request.proxy);
    const dispatcher = proxy ? await this.#through(proxy, url, request) : this.#direct(url, request);
    const connection = { key: keyOf(url, request), dispatcher };
    this.#all.add(connection);
    return connection;
  }

  /** Takes back a connection whose response was read to its end. */
  release(connection: Connection): void {
    this.#idle.push(connection);
    if (this.#idle.length > MAX_IDLE) this.destroy(this.#idle.shift()!);
  }

  async destroy(connection: Connection): Promise<void> {
    if (this.#all.delete(connection)) await connection.dispatcher.destroy();
  }

  async close(): Promise<void> {
    this.#idle.length = 0;
    await Promise.all([...this.#all].map((connection) => this.destroy(connection)));
  }

  #direct(url: URL, { allowPrivate }: FetchRequest): Dispatcher {
    const { resolve = systemResolver, bind, ca } = this.#options;
    if (!allowPrivate) refusePrivateLiteral(url.hostname);
    const lookup = guardedLookup(resolve, allowPrivate, bind);
    return this.#client(url.origin, { connect: { lookup, ca, timeout: 0 }, autoSelectFamily: true });
  }

  /** The proxy itself may be private: the user chose it. */
  async #through(proxy: URL, url: URL, { allowPrivate, timeoutMs }: FetchRequest): Promise<Dispatcher> {
    const { resolve = systemResolver, ca } = this.#options;
    if (!allowPrivate) await refusePrivateName(url.hostname, resolve);
    const { ProxyAgent } = await import("undici");
    const factory = (origin: string | URL, options: object): Dispatcher => this.#client(origin, options);
    return new ProxyAgent({
      uri: proxy.href,
      factory,
      clientFactory: factory,
      allowH2: false,
      connectTimeout: timeoutMs,
      requestTls: { ca },
      proxyTls: proxy.protocol === "https:" ? { ca } : undefined,
    });
  }

  #client(origin: string | URL, options: Client.Options): Dispatcher {
    return new (UntypedClient as typeof Client)(origin, {
      ...options,
      localAddress: this.#options.bind,
      maxHeaderSize: MAX_HEADER_BYTES,
      allowH2: false,
      // A request has one deadline for everything.
      headersTimeout: 0,
      bodyTimeout: 0,
      keepAliveTimeout: 15_000,
      keepAliveMaxTimeout: 30_000,
    });
  }
}

function keyOf(url: URL, { allowPrivate, proxy }: FetchRequest): string {
  return `${url.origin} ${allowPrivate} ${proxy}`;
}
