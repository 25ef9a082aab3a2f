// Keeps requests away from private, loopback, link-local and other non-public addresses.
import type { LookupAddress } from "node:dns";
import { lookup } from "node:dns/promises";
import { isIP, type LookupFunction } from "node:net";
import { FetchError } from "../fetch_error.ts";
import { addressIn, isLocalhost, isPublicAddress } from "../url/address.ts";

/** Finds the addresses of a host name. */
export type Resolver = (hostname: string) => Promise<string[]>;

/** Resolves a host name with the system's DNS, and rejects if it has no address. */
export async function systemResolver(hostname: string): Promise<string[]> {
  return (await lookup(hostname, { all: true })).map(({ address }) => address);
}

/** Whether a host is a private IP address or localhost. */
export function isPrivateLiteral(hostname: string): boolean {
  const address = addressIn(hostname);
  return address ? !isPublicAddress(address) : isLocalhost(hostname);
}

/** Throws a `FetchError` for a private IP address or localhost. An IP address never reaches a socket's `lookup`. */
export function refusePrivateLiteral(hostname: string): void {
  if (isPrivateLiteral(hostname)) throw new FetchError("private-address", `${hostname} is not a public address`);
}

/**
 * Rejects with a `FetchError` if a host resolves to a private address. This is the only check possible when a proxy
 * or the runtime connects for us, and resolves the name again. An unresolvable name passes, since behind a proxy there
 * may be no DNS.
 */
export async function refusePrivateName(hostname: string, resolve: Resolver): Promise<void> {
  refusePrivateLiteral(hostname);
  if (addressIn(hostname)) return;
  const addresses = await resolve(hostname).catch(() => []);
  const inner = addresses.find((address) => !isPublicAddress(address));
  if (inner) throw privateName(hostname, inner);
}

/** A socket's `lookup`. The socket connects to the addresses that were checked, which prevents DNS rebinding. */
export function guardedLookup(resolve: Resolver, allowPrivate: boolean, bind?: string): LookupFunction {
  async function usableAddresses(hostname: string): Promise<LookupAddress[]> {
    const found = await resolve(hostname).catch(() => []);
    if (found.length === 0) throw new FetchError("dns", `${hostname} was not found`);
    const allowed = allowPrivate ? found : found.filter(isPublicAddress);
    if (allowed.length === 0) throw privateName(hostname, found[0]);
    const reachable = allowed.filter((address) => !bind || isIP(address) === isIP(bind));
    if (reachable.length === 0) throw new FetchError("connection", `${hostname} cannot be reached from ${bind}`);
    return reachable.map((address) => ({ address, family: isIP(address) }));
  }
  return (hostname, options, done) => {
    usableAddresses(hostname).then(
      (all) => options.all ? done(null, all) : done(null, all[0].address, all[0].family),
      (error) => done(error, []),
    );
  };
}

function privateName(hostname: string, address: string): FetchError {
  return new FetchError("private-address", `${hostname} is at ${address}, which is not a public address`);
}
