import { InvalidArgumentError } from "commander";
import { JobError, messageOf } from "../../core/errors.ts";

export interface ListenAddress {
  hostname: string;
  port: number;
}

/** Reads `HOST:PORT`, `[IPV6]:PORT`, or a port alone, which means loopback. */
export function parseListenAddress(text: string): ListenAddress {
  const [, ipv6, host, port] = /^(?:(?:\[([^\]]+)\]|([^:]+))?:)?(\d{1,5})$/.exec(text) ?? [];
  if (!port || Number(port) > 65_535) throw new InvalidArgumentError("Expected HOST:PORT, such as 127.0.0.1:7700.");
  return { hostname: ipv6 ?? host ?? "127.0.0.1", port: Number(port) };
}

export interface Listening {
  server: Deno.HttpServer;
  /** With the port that was really taken. */
  url: string;
}

export function listen(address: ListenAddress, handler: Deno.ServeHandler, tls?: Deno.TlsCertifiedKeyPem): Listening {
  const host = address.hostname.includes(":") ? `[${address.hostname}]` : address.hostname;
  try {
    const server = Deno.serve({ ...address, ...tls, onListen() {} }, handler);
    return { server, url: `${tls ? "https" : "http"}://${host}:${server.addr.port}` };
  } catch (error) {
    throw new JobError(`Cannot listen on ${host}:${address.port}: ${messageOf(error).replace(/ \(os error.*/, "")}.`);
  }
}
