// What is checked before a shard may join its crawl.
import { createHash } from "node:crypto";
import { basename } from "node:path";
import { type ShardPlace, shardPlaceOf } from "../../../core/config/cluster.ts";
import type { Plan } from "../../../core/config/plan.ts";
import { flagOf, InputError, JobError } from "../../../core/errors.ts";
import type { ShardRecord } from "../../../core/store/shard_tables.ts";
import type { Broker } from "../../transports/nats_broker.ts";
import { encodeMessage } from "../../message_pack.ts";
import {
  decoded,
  KEYS,
  ledgerSchema,
  SHARD_PROTOCOL,
  type ShardState,
  stateSchema,
  type Terms,
  termsSchema,
} from "./messages.ts";

/** Each shard has its own of these, and all secrets are among them. `maxPages` is in the ledger. */
const OWN_OPTIONS: ReadonlySet<string> = new Set<keyof Plan>([
  ...["cluster", "shard", "maxPages", "searxng", "browser"] as const,
  ...["delay", "perHost", "concurrency", "timeout", "retries", "header", "proxy"] as const,
  ...["workers", "agent", "pin", "nats", "natsCreds", "natsCa", "natsCert", "natsKey"] as const,
  ...["versions", "track", "webhook", "webhookFormat"] as const,
]);
const MAX_VALUE = 200;
/** These cannot change once a crawl has begun. */
const FIXED = ["shards", "protocol", "topics", "goal", "strategy"];

/** The options of a plan that all shards must share. */
export function termsOf(plan: Plan): Terms {
  const shared = Object.entries({
    ...plan,
    // An encoder's folder may lie anywhere.
    encoder: plan.encoder && basename(plan.encoder),
    topics: plan.topics.map(({ name, words, terms, ...rest }) =>
      name === words && !terms.length && rest.limit === undefined && !rest.tolerance
        ? name
        : { name, words, terms, ...rest }
    ),
    shards: shardPlaceOf(plan.shard!).count,
    protocol: SHARD_PROTOCOL,
  }).filter(([name, value]) => !OWN_OPTIONS.has(name) && value !== undefined && String(value) !== "");
  return Object.fromEntries(shared.map(([name, value]) => [name, shortened(JSON.stringify(value))]));
}

/** Throws an `InputError` that names each option in which this shard differs from the crawl. */
export function checkTerms(own: Terms, crawl: Terms): void {
  const differences = differingNames(own, crawl).map((name) =>
    `${labelOf(name)} is ${own[name] ?? "not set"} here, and ${crawl[name] ?? "not set"} there`
  );
  if (!differences.length) return;
  throw new InputError(
    `This shard differs from the crawl on the broker: ${differences.join("; ")}. Give all shards the same options. ` +
      "To change one, stop all shards first. A new crawl needs a new name in --cluster.",
  );
}

/** Whether two sets of terms are the same. */
export function areSameTerms(a: Terms, b: Terms): boolean {
  return !differingNames(a, b).length;
}

/** Throws a `UserError` if a new folder could not join as this shard. It writes nothing. */
export async function checkNewShard(broker: Broker, plan: Plan): Promise<void> {
  const place = shardPlaceOf(plan.shard!);
  const [terms, ledger] = await Promise.all([broker.get(KEYS.terms), broker.get(KEYS.ledger)]);
  if (terms) checkTerms(termsOf(plan), decoded(termsSchema, terms.value));
  if (ledger) checkLimit(plan.maxPages, decoded(ledgerSchema, ledger.value).limit.pages);
  await checkPlace(broker, place, undefined);
}

/** Throws an `InputError` if a shard joins for the first time with another budget than the crawl's. */
export function checkLimit(own: number, crawl: number): void {
  checkTerms({ maxPages: String(own) }, { maxPages: String(crawl) });
}

/** Stores a new crawl's terms, or checks this shard's against them. A shard that resumes alone may change them. */
export async function agreeOnTerms(
  broker: Broker,
  place: ShardPlace,
  own: Terms,
  last: Terms | undefined,
): Promise<void> {
  for (;;) {
    const entry = await broker.get(KEYS.terms);
    if (entry) {
      const crawl = decoded(termsSchema, entry.value);
      const names = differingNames(own, crawl);
      const asksForChange = last && names.every((name) => own[name] !== last[name] && !FIXED.includes(name));
      if (!names.length || !asksForChange || await isAnyRunning(broker, place)) return checkTerms(own, crawl);
    }
    if (await broker.compareAndSet(KEYS.terms, encodeMessage(own), entry?.revision ?? 0)) return;
  }
}

/** Throws a `JobError` unless `record`'s folder may take this place. Returns the revision of the place's state. */
export async function checkPlace(
  broker: Broker,
  { index, count }: ShardPlace,
  record: ShardRecord | undefined,
): Promise<number> {
  const name = `${index + 1}/${count}`;
  const entries = await Promise.all(Array.from({ length: count }, (_, shard) => broker.get(KEYS.state(shard))));
  if (await broker.isRunning(index)) {
    throw new JobError(`Shard ${name} is running already. Give each process its own number in --shard.`);
  }
  for (const [shard, entry] of entries.entries()) {
    if (!entry) continue;
    const state = decoded(stateSchema, entry.value);
    const folder = shard === index ? state.folder : state.folders[index];
    if (folder && folder !== record?.folder) {
      throw new JobError(
        `Shard ${name} of this crawl is in another folder. Name that with --dir, or give a new crawl a new name in --cluster.`,
      );
    }
    if (record && isAhead(state, shard, index, record)) {
      throw new JobError(
        `This folder is an older copy of shard ${name}: the crawl has gone on without it. Use the newest copy.`,
      );
    }
  }
  return entries[index]?.revision ?? 0;
}

/** Whether the state of `shard` shows that shard `index` has committed more than `record` has. */
function isAhead(state: ShardState, shard: number, index: number, { sent, received }: ShardRecord): boolean {
  if (shard !== index) return state.received[index] > sent[shard];
  return sent.some((serial, other) => state.sent[other] > serial || state.received[other] > received[other]);
}

async function isAnyRunning(broker: Broker, { count }: ShardPlace): Promise<boolean> {
  return (await Promise.all(Array.from({ length: count }, (_, shard) => broker.isRunning(shard)))).includes(true);
}

function differingNames(a: Terms, b: Terms): string[] {
  return Object.keys({ ...a, ...b }).filter((name) => a[name] !== b[name]);
}

function labelOf(name: string): string {
  return { shards: "the N of --shard", protocol: "Godwit's shard protocol", topics: "--topic" }[name] ?? flagOf(name);
}

function shortened(text: string): string {
  if (text.length <= MAX_VALUE) return text;
  return `${text.slice(0, MAX_VALUE)}… (${createHash("sha256").update(text).digest("hex").slice(0, 12)})`;
}
