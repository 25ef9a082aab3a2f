// What a caller of the API may make a crawl reach.
import { refusePrivateLiteral, refusePrivateName, systemResolver } from "../../core/http/guard.ts";
import { parseSeed } from "../../core/input/seed.ts";
import type { GivenOptions } from "../../core/config/options.ts";
import { FetchError } from "../../core/fetch_error.ts";
import { originOf } from "../../core/url/normalize.ts";
import { Problem } from "../../server/problem.ts";

/** The options that name a machine which Godwit itself calls. */
const SERVICES = ["proxy", "agent", "nats", "webhook", "searxng"] as const;

const ADVICE = "Start the server with --allow-private to allow that.";

export function checkSeedUrls(given: GivenOptions): void {
  for (const [field, text] of startsOf(given)) {
    if (!parseSeed(text)) throw Problem.inField(field, "expected an http:// or https:// URL");
  }
}

/** A crawl sends its headers to the sites of its seeds. A seed on a site of their own would hand them to the caller. */
export function checkNoNewOrigins({ seeds = [] }: GivenOptions, seedOrigins: string[]): void {
  const known = new Set(seedOrigins);
  const index = seeds.findIndex((seed) => !known.has(originOf(parseSeed(seed)!.url)));
  if (index >= 0) {
    const detail = "this crawl sends headers that may be secret, so it takes no seed on a new origin";
    throw Problem.inField(`seeds.${index}`, detail, 403);
  }
}

/** The names of seeds and examples are not looked up here: the fetcher judges the addresses that it dials. */
export async function checkNoPrivateAddress(options: GivenOptions): Promise<void> {
  if (options.allowPrivate) throw Problem.inField("allowPrivate", `private addresses are closed. ${ADVICE}`, 403);
  for (const [field, text] of startsOf(options)) await checkHost(field, parseSeed(text)?.url, refusePrivateLiteral);
  for (const field of SERVICES) {
    for (const url of [options[field]].flat()) {
      await checkHost(field, url, (hostname) => refusePrivateName(hostname, systemResolver));
    }
  }
}

async function checkHost(field: string, url: string | undefined, check: (hostname: string) => unknown): Promise<void> {
  if (!url) return;
  // Only under http does the parser turn every spelling of an IP address into the usual one.
  const hostname = URL.parse(`http://${new URL(url).host}`)?.hostname;
  if (!hostname) throw Problem.inField(field, "expected a URL with a host name");
  try {
    await check(hostname);
  } catch (error) {
    // The refusal's own words would tell the caller what the server's DNS knows.
    throw error instanceof FetchError ? Problem.inField(field, `this address is private. ${ADVICE}`, 403) : error;
  }
}

function startsOf({ seeds = [], examples = [] }: GivenOptions): [field: string, text: string][] {
  return [
    ...seeds.map((seed, index): [string, string] => [`seeds.${index}`, seed]),
    ...examples.map(({ url }, index): [string, string] => [`examples.${index}.url`, url]),
  ];
}
