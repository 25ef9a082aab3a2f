// The options and secrets of a crawl that is merged from others.
import { flagOf, InputError } from "../errors.ts";
import { siteOf } from "../url/site.ts";
import { canReplaceEncoder } from "./encoder.ts";
import { optionsSchema } from "./options.ts";
import { makePlan, type Plan } from "./plan.ts";
import type { Secrets } from "./secrets.ts";
import type { Topic } from "./topic.ts";

/** What the options of a merged crawl depend on, of each input. */
export interface InputOptions {
  dir: string;
  plan: Plan;
  secrets: Secrets;
  /** The budget that it has spent. */
  spent: number;
  seedOrigins: string[];
}

/** A merged crawl's options, and what the user should know of them. */
export interface MergedOptions {
  /** Without secrets. Its `maxPages` is what the inputs have left of their budgets. */
  plan: Plan;
  secrets: Secrets;
  notices: string[];
}

/** These get pages or secrets, or loosen a guard, so one input's value must not come to hold for another's sites. */
const SHARED_OR_NONE = ["agent", "natsCreds", "natsCa", "natsCert", "natsKey", "pin", "allowPrivate", "submitForms"];
const SERVICES = ["proxy", "nats", "searxng", "webhook"] as const;
const OF_SHARDS = ["cluster", "shard"];
/** No difference in these is worth a notice. */
const UNREMARKABLE = ["topics", "maxPages", "workers", "encoder", "header", ...OF_SHARDS];

/** Throws an `InputError` if the inputs' scores cannot stand side by side. */
export function mergeOptions(given: InputOptions[]): MergedOptions {
  // The plan of an earlier release lacks the newer options.
  const inputs = given.map((input) => ({ ...input, plan: { ...optionsSchema.parse({}), ...input.plan } }));
  const [first, ...others] = inputs;
  for (const other of others) checkComparable(first, other);
  const plans = inputs.map(({ plan }) => plan);
  const differing = [...new Set(plans.flatMap(Object.keys))]
    .filter((name) => !UNREMARKABLE.includes(name) && !allSame(plans.map((plan) => plan[name as keyof Plan])));
  const unshared = differing.filter((name) => SHARED_OR_NONE.includes(name));
  const { secrets, dropped } = mergeSecrets(inputs);

  const options = Object.entries({ ...first.plan, ...combine(plans) })
    .filter(([name]) => !unshared.includes(name) && !OF_SHARDS.includes(name));
  const stored = Object.fromEntries(options) as unknown as Plan;
  const keepsLocalWorkers = stored.workers !== 0 || stored.agent?.length || secrets.nats;
  const plan = makePlan({}, { ...stored, nats: secrets.nats, workers: keepsLocalWorkers ? stored.workers : undefined });

  const notices = [];
  const settled = differing.filter((name) => !unshared.includes(name));
  if (settled.length) {
    const values = settled.map((name) => `${flagOf(name)} ${JSON.stringify(plan[name as keyof Plan]) ?? "unset"}`);
    notices.push(`Where the crawls' options differ, the merged one has: ${values.join(", ")}.`);
  }
  if (unshared.length + dropped.length) {
    const names = [...unshared.map(flagOf), ...dropped].join(", ");
    notices.push(`warning: Left out, since not all crawls share them: ${names}. Give them again if they are for all.`);
  }
  return { plan: { ...plan, nats: undefined, maxPages: budgetLeft(inputs) }, secrets, notices };
}

/** The values under which no input loses pages, and no site is asked more often than before. */
function combine(plans: Plan[]): Partial<Plan> {
  return {
    keep: plans.some(({ keep }) => keep === "all") ? "all" : "relevant",
    documents: plans.some(({ documents }) => documents),
    render: allSame(plans.map(({ render }) => render)) ? plans[0].render : "auto",
    versions: Math.max(...plans.map(({ versions }) => versions)),
    delay: Math.max(...plans.map(({ delay }) => delay)),
    perHost: Math.min(...plans.map(({ perHost }) => perHost)),
  };
}

/** Shards have one budget between them. */
function budgetLeft(inputs: InputOptions[]): number {
  const isShard = ({ plan }: InputOptions): boolean => Boolean(plan.shard);
  const groups = [inputs.filter(isShard), ...inputs.filter((input) => !isShard(input)).map((input) => [input])];
  return groups.reduce((left, group) => {
    const limit = Math.max(0, ...group.map(({ plan }) => plan.maxPages));
    return left + Math.max(0, group.reduce((rest, { spent }) => rest - spent, limit));
  }, 0);
}

function mergeSecrets(inputs: InputOptions[]): { secrets: Secrets; dropped: string[] } {
  const all = inputs.map(({ secrets }) => secrets);
  // Headers go to the sites of all seeds.
  const isShared = (line: string): boolean => all.every(({ header }) => header.includes(line));
  const secrets: Secrets = { header: all[0].header.filter(isShared), logins: {} };
  const dropped = all.flatMap(({ header }) => header).filter((line) => !isShared(line))
    .map((line) => `--header ${line.slice(0, line.indexOf(":"))}`);
  for (const name of SERVICES) {
    if (allSame(all.map((secrets) => secrets[name]))) secrets[name] = all[0][name];
    else dropped.push(flagOf(name));
  }
  if (secrets.webhook) secrets.webhookSecret = all[0].webhookSecret;

  // One seed without TLS lets a login go to its whole site without it.
  const plainSites = inputs.map(({ seedOrigins }) =>
    new Set(seedOrigins.filter((origin) => origin.startsWith("http:")).map((origin) => siteOf(`${origin}/`)))
  );
  all.forEach(({ logins }, index) => {
    for (const [origin, login] of Object.entries(logins)) {
      const site = siteOf(`${origin}/`);
      const losesTls = !plainSites[index].has(site) && plainSites.some((sites) => sites.has(site));
      if (losesTls || (secrets.logins[origin] ??= login) !== login) dropped.push(`a login for ${origin}`);
    }
  });
  return { secrets, dropped: [...new Set(dropped)] };
}

function checkComparable(first: InputOptions, other: InputOptions): void {
  const advice = "Their scores do not compare. Export each, or crawl the seeds of both into one folder.";
  const namesOf = ({ plan }: InputOptions): string =>
    plan.topics.map(({ name }) => `"${name}"`).sort().join(", ") || "none";
  if (namesOf(first) !== namesOf(other)) {
    const topics = `${first.dir} has ${namesOf(first)}, and ${other.dir} has ${namesOf(other)}`;
    throw new InputError(`The crawls have other topics: ${topics}. ${advice}`);
  }
  const definitionOf = ({ name, words, terms, limit, tolerance }: Topic): string =>
    JSON.stringify([
      name,
      words,
      terms.map(({ term, weight, synonyms }) => [term, weight, synonyms]),
      limit,
      tolerance,
    ]);
  const changed = first.plan.topics.find((topic) => !other.plan.topics.map(definitionOf).includes(definitionOf(topic)));
  if (changed) {
    throw new InputError(
      `The topic "${changed.name}" has other words, terms or limits in ${first.dir} than in ${other.dir}. ${advice}`,
    );
  }
  const encoders = [first.plan.encoder, other.plan.encoder] as const;
  if (
    !canReplaceEncoder(...encoders) && !canReplaceEncoder(encoders[1], encoders[0]) || !encoders[0] !== !encoders[1]
  ) {
    const [ours, theirs] = encoders.map((encoder) => encoder ?? "none");
    throw new InputError(
      `The crawls have other encoders: ${first.dir} has ${ours}, and ${other.dir} has ${theirs}. ${advice}`,
    );
  }
}

function allSame(values: unknown[]): boolean {
  return new Set(values.map((value) => JSON.stringify(value))).size === 1;
}
