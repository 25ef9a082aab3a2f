import { getDomain, getPublicSuffix } from "tldts";
import { addressIn, isLocalhost } from "./address.ts";
import { hostOf } from "./normalize.ts";

interface HostInfo {
  site: string;
  region: string;
}

const CACHED_HOSTS = 10_000;
const cache = new Map<string, HostInfo>();

/** The registrable domain of a normalised URL (`a.github.io` is one), or host and port where it has none. */
export function siteOf(url: string): string {
  return hostInfoOf(url).site;
}

/** The public suffix of the domain (`edu`, `co.uk`), or "" for an IP address or a local name. */
export function regionOf(url: string): string {
  return hostInfoOf(url).region;
}

/** `uk` and `.uk` both match `uk` and `co.uk`. */
export function inRegion(region: string, wanted: string): boolean {
  return region !== "" && `.${region}`.endsWith(suffixOf(wanted));
}

/** A typed region as a host name ends in it: `UK` gives `.uk`, and `рф` gives `.xn--p1ai`. */
export function suffixOf(typed: string): string {
  const name = typed.trim().replace(/^\./, "");
  return URL.parse(`http://x.${name}`)?.hostname.slice(1) ?? `.${name}`;
}

function hostInfoOf(url: string): HostInfo {
  const known = cache.get(hostOf(url));
  if (known) return known;
  if (cache.size >= CACHED_HOSTS) cache.clear();
  // Parsed afresh, since a substring of `url` could keep the whole page that it came from alive.
  const { host, hostname } = new URL(url);
  const info = lookUp(host, hostname.replace(/\.$/, ""));
  cache.set(host, info);
  return info;
}

function lookUp(host: string, name: string): HostInfo {
  if (addressIn(name) || isLocalhost(name) || !name.includes(".")) return { site: host, region: "" };
  return {
    site: getDomain(name, { extractHostname: false, allowPrivateDomains: true }) ?? name,
    region: getPublicSuffix(name, { extractHostname: false }) ?? "",
  };
}
