import { Socket } from "node:net";
import type { buildConnector, Client, Dispatcher } from "undici";
// These parts of undici load in a fraction of the time of the whole, and every Worker has to load them.
import untypedBuildConnector from "undici/lib/core/connect.js";
import UntypedClient from "undici/lib/dispatcher/client.js";
import type { FetchRequest } from "./fetcher.ts";
import { guardedLookup, refusePrivateLiteral, refusePrivateName, type Resolver, systemResolver } from "./guard.ts";
import { proxyFor } from "./proxy.ts";
import { MAX_HEAD_BYTES, TidySocket } from "./tidy_socket.ts";

export interface DialOptions {
  /** The source address. */
  bind?: string;
  /** In place of the system's DNS. */
  resolve?: Resolver;
  /** Certificate authorities to trust in place of the usual ones, as PEM. */
  ca?: string;
}

/** Serves one request at a time. It connects when it is given the first, and again if it was closed meanwhile. */
export interface Connection {
  dispatcher: Dispatcher;
  destroy(): Promise<void>;
}

type Connector = buildConnector.connector;

const CLIENT_OPTIONS: Client.Options = {
  allowH2: false,
  maxHeaderSize: MAX_HEAD_BYTES,
  keepAliveTimeout: 15_000,
  keepAliveMaxTimeout: 30_000,
  // A request has one deadline for everything.
  headersTimeout: 0,
  bodyTimeout: 0,
};

/** One for all connections, since a stack trace costs more than closing a socket. */
const GIVEN_UP = new Error("given up");

/** Prepares a connection for `url`, direct or through a proxy, that leads only where the request may go. */
export async function dial(url: URL, request: FetchRequest, options: DialOptions): Promise<Connection> {
  const { resolve = systemResolver, bind, ca } = options;
  /** undici would leave a socket open that is still connecting. */
  let latestSocket: unknown;

  function client(origin: string | URL, connect: Connector): Dispatcher {
    return new (UntypedClient as typeof Client)(origin, {
      ...CLIENT_OPTIONS,
      localAddress: bind,
      connect: (target, done) => latestSocket = connect(target, done),
    });
  }

  function direct(): Dispatcher {
    if (!request.allowPrivate) refusePrivateLiteral(url.hostname);
    const lookup = guardedLookup(resolve, request.allowPrivate, bind);
    const settings = { lookup, ca, autoSelectFamily: true, allowH2: false, timeout: 0 };
    return client(url.origin, tidying((untypedBuildConnector as typeof buildConnector)(settings)));
  }

  /** The proxy itself may be private: the user chose it. */
  async function through(proxy: URL): Promise<Dispatcher> {
    if (!request.allowPrivate) await refusePrivateName(url.hostname, resolve);
    const { ProxyAgent } = await import("undici");
    return new ProxyAgent({
      uri: proxy.href,
      factory: (origin, settings) => client(origin, tidying((settings as { connect: Connector }).connect)),
      clientFactory: (origin, settings) => client(origin, (settings as { connect: Connector }).connect),
      allowH2: false,
      connectTimeout: request.timeoutMs,
      requestTls: { ca },
      proxyTls: proxy.protocol === "https:" ? { ca } : undefined,
    });
  }

  const proxy = proxyFor(url, request.proxy);
  const dispatcher = proxy ? await through(proxy) : direct();
  return {
    dispatcher,
    destroy(): Promise<void> {
      const destroyed = dispatcher.destroy(GIVEN_UP);
      if (latestSocket instanceof Socket) latestSocket.destroy(GIVEN_UP);
      return destroyed;
    },
  };
}

function tidying(connect: Connector): Connector {
  return (target, done) =>
    connect(target, (error, socket) => {
      if (error) done(error, null);
      else done(null, new TidySocket(socket) as unknown as Socket);
    });
}
