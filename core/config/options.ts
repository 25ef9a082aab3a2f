// The one definition of a crawl's options. Flags, config files and the API all come from it.
import { z } from "zod";
import { InputError } from "../errors.ts";
import { checkFieldNames } from "../fields/selectors.ts";
import { huntOptions } from "../forms/options.ts";
import { BAD_LOGIN, loginIn } from "../url/login.ts";
import { clusterSchema, shardSchema } from "./cluster.ts";
import { natsUrlsSchema } from "./nats_urls.ts";
import { count, duration, size } from "./quantities.ts";
import { checkRegionShares } from "./region_shares.ts";
import { exampleSchema, topicSchema } from "./topic.ts";
import { VERSION } from "../util/version.ts";

/** The ways of ranking links. */
export const STRATEGY_NAMES = ["learned", "best-first", "shark", "pagerank", "hits", "breadth-first"] as const;
/** The name of a strategy. */
export type StrategyName = typeof STRATEGY_NAMES[number];

/** The bodies that a webhook can be sent. */
export const WEBHOOK_FORMATS = ["standard", "slack", "discord", "ntfy"] as const;

/** One value or several. An empty one is dropped, so that `--exclude ""` clears a stored list. */
function list(item: z.ZodType<string, string> = z.string()): z.ZodDefault<z.ZodType<string[], string | string[]>> {
  return z.union([z.string(), z.array(z.string())], { error: "expected text or a list of texts" })
    .transform((value) => [value].flat().filter((text) => text.trim())).pipe(z.array(item)).default([]);
}

function oneOf<const Names extends readonly [string, ...string[]]>(
  names: Names,
): z.ZodEnum<{ [N in Names[number]]: N }> {
  return z.enum(names, { error: ({ input }) => `expected one of ${names.join(", ")}, not "${input}"` });
}

// RFC 9110 §5.1, §5.5. These messages leave the value out, since it may be a secret.
const headerLine = z.string()
  .regex(/^[\w!#$%&'*+.^`|~-]+:[\t\x20-\x7e]*$/, 'expected "Name: value", in printable ASCII')
  .refine(
    (line) => !/^(host|connection|content-length|transfer-encoding|te|upgrade|keep-alive|expect):/i.test(line),
    "this header belongs to the connection and cannot be set",
  );
const headerText = z.string().regex(/^[\x20-\x7e]+$/, "expected printable ASCII");
const httpUrl = z.url({ protocol: /^https?$/, error: "expected an http:// or https:// URL" });
const proxyUrl = httpUrl.refine((url) => !URL.canParse(url) || loginIn(new URL(url)), BAD_LOGIN);

/** Validates fields, each as `NAME=SELECTOR`. */
export const fieldList = list().unwrap().superRefine(checkFieldNames);

/** A config file or a request may also give fields as a map from names to selectors. */
const fields = z.union([z.string(), z.array(z.string()), z.record(z.string(), z.string())], {
  error: "expected NAME=SELECTOR, a list of those, or a map from names to selectors",
}).transform((value) =>
  typeof value === "string" || Array.isArray(value) ? value : Object.entries(value).map((pair) => pair.join("="))
).pipe(fieldList).default([]);

/** Every option of a crawl, with its default and its help text. */
export const optionsSchema = z.strictObject({
  seeds: list().describe("URLs to start from"),
  topic: list().describe("a topic in plain words, or name=words"),
  topics: z.array(topicSchema).default([]).describe("topics with weighted terms, synonyms and limits"),
  examples: z.array(exampleSchema).default([]).describe("pages to learn from"),
  strategy: oneOf(STRATEGY_NAMES).optional()
    .describe(`how links are ranked: ${STRATEGY_NAMES.join(", ")} (default: learned; without a topic, breadth-first)`),
  encoder: z.string().min(1, "expected the name or folder of a model").optional()
    .describe("also judge pages by meaning: multilingual, english, a model's name on Hugging Face, or a folder"),
  goal: oneOf(["pages", "forms"]).default("pages").describe("pages, or forms to look for searchable forms"),
  searxng: httpUrl.or(z.literal("")).optional().describe("a SearXNG instance, to find seeds and more sites with"),
  submitForms: z.boolean().default(false).describe("query GET search forms for the records behind them"),
  formPages: count(1).default(1000).describe("most queries and pages of results for one form"),
  keep: oneOf(["relevant", "all"]).default("relevant").describe("whose content is stored: relevant or all"),
  documents: z.boolean().default(false)
    .describe("read PDF, Word, PowerPoint, Excel, OpenDocument text, EPUB, plain text and Markdown too"),

  content: z.string().optional().describe(
    "where a page's main content is, as a CSS selector (default: found by Godwit)",
  ),
  ignore: list().describe("a part of a page that is no part of its text, nor of any change"),
  field: fields.describe("a value to read: NAME=SELECTOR, NAME=SELECTOR@ATTRIBUTE or NAME=json:PATH"),
  item: z.string().optional().describe(
    "each match is one row, and fields are read within it (default: one row a page)",
  ),

  render: oneOf(["never", "auto", "always"]).default("never")
    .describe("run pages' scripts in a browser: never, auto for the pages that need it, or always"),
  browser: z.string().optional().describe("the Chromium, Chrome or Edge to render with (default: the first one found)"),

  scope: oneOf(["site", "web"]).default("site").describe("site stays on the seeds' domains; web goes anywhere"),
  include: list().describe("follow only URLs that match this glob"),
  exclude: list().describe("never follow URLs that match this glob"),
  maxPages: count(1).default(1000).describe("distinct URLs to request in the whole crawl"),
  regionShare: list().superRefine(checkRegionShares)
    .describe("a region's share of the page requests, such as uk=30"),
  maxDepth: count(0).optional().describe("most links away from a seed; 0 fetches the seeds only"),
  sitemaps: z.boolean().default(true).describe("take URLs from sitemaps and feeds"),
  robotsTags: z.boolean().default(true).describe("honour nofollow and noindex"),
  allowPrivate: z.boolean().default(false).describe("follow links to loopback and private addresses"),

  delay: duration().default(0.5).describe("least time between two requests to one host"),
  perHost: count(1, 128).default(2).describe("requests under way to one host"),
  concurrency: count(1, 4096).default(64).describe("requests under way in all"),
  timeout: duration({ least: 0.001 }).default(30).describe("time for one whole response"),
  maxBytes: size(100).default(10e6).describe("size of one decoded body"),
  retries: count(0, 100).default(2).describe("further tries after a temporary failure"),
  userAgent: headerText.optional().describe(`the User-Agent header (default: Godwit/${VERSION} …)`),
  header: list(headerLine).describe('a request header for the seeds\' sites, as "Name: value"'),
  proxy: proxyUrl.or(z.literal("")).optional().describe(
    "an HTTP proxy (default: HTTP_PROXY, HTTPS_PROXY and NO_PROXY)",
  ),

  workers: count(0, 64).optional().describe("local agents; 0 leaves all fetching to remote ones (default: by cores)"),
  agent: list(httpUrl.refine((url) => !url.includes("@"), "expected a URL without a login; the token is GODWIT_TOKEN"))
    .describe("a remote agent"),
  nats: natsUrlsSchema.optional().describe("reach agents through this NATS JetStream server, or any of several"),
  natsCreds: z.string().optional().describe("a NATS credentials file"),
  natsCa: z.string().optional().describe("the certificate authority of the NATS server"),
  natsCert: z.string().optional().describe("a client certificate for NATS"),
  natsKey: z.string().optional().describe("the key of that certificate"),
  pin: list(z.string().regex(/^[^=\s]+=[^=]+$/, "expected PLACE=LABEL, such as example.org=eu or .jp=tokyo"))
    .describe("give a host, domain or region only to agents with a label"),

  cluster: clusterSchema.optional().describe("the broker and name of a crawl in shards, as nats://HOST:PORT/NAME"),
  shard: shardSchema.optional().describe("this process is shard K, from 1, of that crawl's N"),

  ...huntOptions,

  versions: count(0, 1000).default(5).describe("earlier versions of a page that recrawls keep"),
  track: list().describe("a field whose changes alone are significant"),
  webhook: httpUrl.or(z.literal("")).optional().describe("where recrawls post each significant change"),
  webhookFormat: oneOf(WEBHOOK_FORMATS).optional()
    .describe(`the body of a webhook: ${WEBHOOK_FORMATS.join(", ")} (default: by the URL's host, else standard)`),
});

/** The options, with defaults filled in. */
export type Options = z.output<typeof optionsSchema>;

/** Options as a user gives them. What is left out keeps its stored value, or else its default. */
export type GivenOptions = Partial<Options>;

/** Checks `input`, and fills in no default. */
export function parseGivenOptions(input: Record<string, unknown>): GivenOptions {
  const options = Object.entries(optionsSchema.parse(input));
  return Object.fromEntries(options.filter(([name]) => input[name] !== undefined));
}

/** `parseGivenOptions`, with an `InputError` that calls the option at fault by its `shown` name. */
export function checkOptions(input: Record<string, unknown>, shown: (name: string) => string): GivenOptions {
  try {
    return parseGivenOptions(input);
  } catch (error) {
    if (!(error instanceof z.ZodError)) throw error;
    const [issue] = error.issues;
    if (issue.code === "unrecognized_keys" && !issue.path.length) {
      throw new InputError(`${shown(issue.keys[0])} is not an option of crawl.`, { field: issue.keys[0] });
    }
    const [name, ...inner] = issue.path.map(String);
    const place = inner.length > 1 ? ` (at ${inner.join(".")})` : "";
    throw new InputError(`${shown(name)}${place}: ${issue.message}.`, { field: issue.path.join(".") });
  }
}

/** The User-Agent header of a crawl that sets none. */
export const DEFAULT_USER_AGENT = `Godwit/${VERSION} (topic-focused crawler; robots.txt token: godwit)`;
