// What a caller of the API may make a crawl reach.
import { isPrivateLiteral, refusePrivateLiteral, refusePrivateName, systemResolver } from "../../core/http/guard.ts";
import { parseSeed } from "../../core/input/seed.ts";
import { natsUrls } from "../../core/config/nats_urls.ts";
import type { GivenOptions } from "../../core/config/options.ts";
import { FetchError } from "../../core/fetch_error.ts";
import { originOf } from "../../core/url/normalize.ts";
import { fieldError, type InputError } from "../../core/errors.ts";
import { MAX_FIELD_ERRORS, throwAll } from "../../core/field_errors.ts";

/** The options that name a machine which Godwit itself calls. */
const SERVICES = ["proxy", "agent", "nats", "cluster", "webhook", "searxng"] as const;

const NO_URL = "expected an http:// or https:// URL";
const TWO_URLS = "expected one URL; give several as a list";
const ADVICE = "Start the server with --allow-private to allow that.";

/** Throws an `InputError` that names each seed or example that is not one http or https URL. */
export function checkSeedUrls(given: GivenOptions): void {
  const errors = urlFieldsOf(given).values().flatMap(([field, text]) => {
    if (/\shttps?:\/\//i.test(text.trim())) return [fieldError(field, TWO_URLS)];
    return parseSeed(text) ? [] : [fieldError(field, NO_URL)];
  });
  throwAll(errors.take(MAX_FIELD_ERRORS).toArray());
}

/** The URL of a single page. Throws unless it is an http or https URL that callers may name. */
export async function checkPageUrl(text: string, allowPrivate: boolean): Promise<URL> {
  const url = parseSeed(text)?.url;
  if (!url) throw fieldError("url", NO_URL);
  if (!allowPrivate) throwAll(await errorsOfHost("url", url, refusePrivateLiteral));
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
 * Throws if options name private addresses. The names of seeds and examples are not looked up here, since the
 * fetcher checks each address that it connects to.
 */
export async function checkNoPrivateAddress(options: GivenOptions): Promise<void> {
  const errors = options.allowPrivate
    ? [fieldError("allowPrivate", `private addresses are closed. ${ADVICE}`, "forbidden")]
    : [];
  const services = { ...options, nats: natsUrls(options.nats ?? ""), cluster: natsUrls(options.cluster ?? "") };
  const refuseName = (hostname: string): Promise<void> => refusePrivateName(hostname, systemResolver);
  const hosts = [
    ...urlFieldsOf(options).map(([field, text]) => [field, parseSeed(text)?.url, refusePrivateLiteral] as const),
    ...SERVICES.flatMap((field) => [services[field]].flat().map((url) => [field, url, refuseName] as const)),
  ];
  for (const [field, url, check] of hosts) {
    if (errors.length < MAX_FIELD_ERRORS) errors.push(...await errorsOfHost(field, url, check));
  }
  throwAll(errors);
}

/**
 * Whether a crawl sets out from private sites alone, and is to go on to others. It then follows links to private
 * addresses, where the server allows them. One with a public seed does not, since any site could lead it inside.
 */
export function exploresPrivateSites({ seeds = [], scope }: GivenOptions): boolean {
  const isPrivate = (seed: string): boolean => isPrivateLiteral(new URL(parseSeed(seed)!.url).hostname);
  return scope === "web" && seeds.length > 0 && seeds.every(isPrivate);
}

async function errorsOfHost(
  field: string,
  url: string | undefined,
  check: (hostname: string) => unknown,
): Promise<InputError[]> {
  if (!url) return [];
  // Only under http does the parser turn every spelling of an IP address into the usual one.
  const hostname = URL.parse(`http://${new URL(url).host}`)?.hostname;
  if (!hostname) return [fieldError(field, "expected a URL with a host name")];
  try {
    await check(hostname);
    return [];
  } catch (error) {
    if (!(error instanceof FetchError)) throw error;
    // The guard's own message would tell the caller what the server's DNS knows.
    return [fieldError(field, `this address is private. ${ADVICE}`, "forbidden")];
  }
}

function urlFieldsOf({ seeds = [], examples = [] }: GivenOptions): [field: string, text: string][] {
  return [
    ...seeds.map((seed, index): [string, string] => [`seeds.${index}`, seed]),
    ...examples.map(({ url }, index): [string, string] => [`examples.${index}.url`, url]),
  ];
}
