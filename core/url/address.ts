import ipaddr from "ipaddr.js";

const GLOBAL_UNICAST = ipaddr.IPv6.parseCIDR("2000::/3");

/** IPv6 ranges that stand for an IPv4 address, and the byte at which it starts. */
const IPV4_CARRIERS = [
  { range: ipaddr.IPv6.parseCIDR("::ffff:0:0/96"), at: 12 }, // IPv4-mapped, RFC 4291 §2.5.5.2
  { range: ipaddr.IPv6.parseCIDR("64:ff9b::/96"), at: 12 }, // NAT64, RFC 6052 §2.1
  { range: ipaddr.IPv6.parseCIDR("2002::/16"), at: 2 }, // 6to4, RFC 3056 §2
];

/** Whether an IP address is in none of IANA's special-purpose ranges. What is no IP address is not public. */
export function isPublicAddress(text: string): boolean {
  if (!ipaddr.isValid(text)) return false;
  const address = ipaddr.parse(text);
  if (address instanceof ipaddr.IPv6) {
    const carrier = IPV4_CARRIERS.find(({ range }) => address.match(range));
    if (carrier) return isPublicAddress(address.toByteArray().slice(carrier.at, carrier.at + 4).join("."));
    if (!address.match(GLOBAL_UNICAST)) return false;
  }
  return address.range() === "unicast";
}

/** The IP address that a parsed URL's host name spells, if it does. The URL parser leaves only these two forms. */
export function addressIn(hostname: string): string | undefined {
  if (hostname.startsWith("[")) return hostname.slice(1, -1);
  return /^\d+\.\d+\.\d+\.\d+$/.test(hostname) ? hostname : undefined;
}

/** RFC 6761 §6.3: these names mean the loopback address, whatever DNS says. */
export function isLocalhost(hostname: string): boolean {
  return /(?:^|\.)localhost\.?$/.test(hostname);
}

/** Whether a host is private by its name or address alone, with no lookup. */
export function isPrivateHost(hostname: string): boolean {
  const address = addressIn(hostname);
  return isLocalhost(hostname) || (address !== undefined && !isPublicAddress(address));
}
