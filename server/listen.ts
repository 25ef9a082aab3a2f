import { JobError, messageOf } from "../core/errors.ts";

/** Where to listen. Port 0 takes any free one. */
export interface ListenAddress {
  hostname: string;
  port: number;
}

/** Serves `handler`, and returns its URL with the real port. Throws a `JobError` if the address cannot be had. */
export function listen(address: ListenAddress, handler: Deno.ServeHandler, tls?: Deno.TlsCertifiedKeyPem): string {
  const host = address.hostname.includes(":") ? `[${address.hostname}]` : address.hostname;
  try {
    const server = Deno.serve({ ...address, ...tls, onListen() {} }, handler);
    return `${tls ? "https" : "http"}://${host}:${server.addr.port}`;
  } catch (error) {
    throw new JobError(`Cannot listen on ${host}:${address.port}: ${messageOf(error).replace(/ \(os error.*/, "")}.`);
  }
}
