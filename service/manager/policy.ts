// What a caller of the API may make a crawl reach.
import { refusePrivateLiteral, refusePrivateName, systemResolver } from "../../core/http/guard.ts";
import { parseSeed } from "../../core/input/seed.ts";
import { natsUrls } from "../../core/config/nats_urls.ts";
import type { GivenOptions } from "../../core/config/options.ts";
import { FetchError } from "../../core/fetch_error.ts";
import { originOf } from "../../core/url/normalize.ts";
import { fieldError } from "../../core/errors.ts";

/** The options that name a machine which Godwit itself calls. */
const SERVICES = ["proxy", "agent", "nats", "webhook", "searxng"] as const;

const NO_URL = "expected an http:// or https:// URL";
const ADVICE = "Start the server with --allow-private to allow that.";

/** Throws an `InputError` for a seed or example that is not an http or https URL. */
export function checkSeedUrls(given: GivenOptions): void {
  for (const [field, text] of urlFieldsOf(given)) {
    if (!parseSeed(text)) throw fieldError(field, NO_URL);
  }
}

/** The URL of a single page. Throws unless it is an http or https URL that callers may name. */
export async function checkPageUrl(text: string, allowPrivate: boolean): Promise<URL> {
  const url = parseSeed(text)?.url;
  if (!url) throw fieldError("url", NO_URL);
  if (!allowPrivate) await checkHost("url", url, refusePrivateLiteral);
  return new URL(url);
}

/** Throws for a seed on a new origin. A crawl sends its headers to its seeds' sites, so that would leak them. */
export function checkNoNewOrigins({ seeds = [] }: GivenOptions, seedOrigins: string[]): void {
  const known = new Set(seedOrigins);
  const index = seeds.findIndex((seed) => !known.has(originOf(parseSeed(seed)!.url)));
  if (index >= 0) {
    const detail = "this crawl sends headers that may be secret, so it takes no seed on a new origin";
    throw fieldError(`seeds.${index}`, detail, "forbidden");
  }
}

/**
 * Throws if an option names a private address. The names of seeds and examples are not looked up here, since the
 * fetcher checks each address that it connects to.
 */
export async function checkNoPrivateAddress(options: GivenOptions): Promise<void> {
  if (options.allowPrivate) throw fieldError("allowPrivate", `private addresses are closed. ${ADVICE}`, "forbidden");
  for (const [field, text] of urlFieldsOf(options)) await checkHost(field, parseSeed(text)?.url, refusePrivateLiteral);
  const services = { ...options, nats: natsUrls(options.nats ?? "") };
  for (const field of SERVICES) {
    for (const url of [services[field]].flat()) {
      await checkHost(field, url, (hostname) => refusePrivateName(hostname, systemResolver));
    }
  }
}

async function checkHost(field: string, url: string | undefined, check: (hostname: string) => unknown): Promise<void> {
  if (!url) return;
  // Only under http does the parser turn every spelling of an IP address into the usual one.
  const hostname = URL.parse(`http://${new URL(url).host}`)?.hostname;
  if (!hostname) throw fieldError(field, "expected a URL with a host name");
  try {
    await check(hostname);
  } catch (error) {
    // The guard's own message would tell the caller what the server's DNS knows.
    throw error instanceof FetchError ? fieldError(field, `this address is private. ${ADVICE}`, "forbidden") : error;
  }
}

function urlFieldsOf({ seeds = [], examples = [] }: GivenOptions): [field: string, text: string][] {
  return [
    ...seeds.map((seed, index): [string, string] => [`seeds.${index}`, seed]),
    ...examples.map(({ url }, index): [string, string] => [`examples.${index}.url`, url]),
  ];
}
