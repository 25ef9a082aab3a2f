// What shards send each other through the stream, and what they keep in the broker's bucket. All of it is MessagePack.
import { decodeMulti } from "@msgpack/msgpack";
import { z } from "zod";
import { JobError } from "../../../core/errors.ts";
import { type Reason, REASONS } from "../../../core/fetch_error.ts";
import { bytesSchema, verdictSchema } from "../../../core/page_summary.ts";
import { shardCountsSchema } from "../../../core/store/shard_status.ts";
import { decodeMessage } from "../../message_pack.ts";

/** Raise it when any of these schemas changes. Shards compare it as they compare options. */
export const SHARD_PROTOCOL = 1;

const whole = z.int().nonnegative();
const url = z.string();
const evidence = bytesSchema.nullable();

/** Validates a page that another shard's classifier is to train on. */
export const sharedPageSchema = verdictSchema.extend({
  ...{ url, title: z.string(), depth: whole, evidence },
  digest: bytesSchema,
  links: bytesSchema,
  followed: bytesSchema,
  label: z.array(whole).optional(),
});

const itemSchema = z.discriminatedUnion("type", [
  /** A URL without evidence. `skipReason` is one that the URL itself does not show. */
  z.object({
    type: z.literal("url"),
    url,
    depth: whole,
    skipReason: z.enum(Object.keys(REASONS) as Reason[]).optional(),
  }),
  /** Some of a page's links, with all that a strategy reads of them and of the page. */
  z.object({ type: z.literal("links"), evidence, json: bytesSchema }),
  /** A result of a form's query. */
  z.object({ type: z.literal("record"), url, depth: whole }),
  z.object({ type: z.literal("list"), url, hops: whole, guessed: z.boolean() }),
  /** The target of a redirect, with the fields that it takes over from the source. */
  z.object({
    type: z.literal("redirect"),
    url,
    hops: whole,
    source: z.object({
      kind: z.enum(["page", "list", "example"]),
      ...{ depth: whole, queue: z.int(), priority: z.number(), evidence, guessed: whole },
    }),
    label: z.array(whole).optional(),
  }),
  z.object({ type: z.literal("seed"), url, schemeGuessed: z.boolean() }),
  /** An origin whose site has come into scope. */
  z.object({ type: z.literal("site"), url }),
  /** A null label clears the example. */
  z.object({ type: z.literal("example"), url, schemeGuessed: z.boolean(), label: z.array(whole).nullable() }),
  z.object({ type: z.literal("page"), page: sharedPageSchema }),
]);

/** One piece of news for another shard. */
export type Item = z.infer<typeof itemSchema>;
/** The item of one type. */
export type ItemOf<Type extends Item["type"]> = Extract<Item, { type: Type }>;

/** Validates a `Mail`. */
export const mailSchema = z.object({ from: whole, folder: z.string(), first: whole, batches: z.array(bytesSchema) });
/** A message in the stream: a shard's batches from the serial `first` on. A batch is the items of one commit. */
export type Mail = z.infer<typeof mailSchema>;

/** Validates `Terms`. */
export const termsSchema = z.record(z.string(), z.string());
/** The options that all shards must share, as text by their names. */
export type Terms = z.infer<typeof termsSchema>;

/** Validates a `Ledger`. */
export const ledgerSchema = z.object({
  id: z.string(),
  limit: z.object({ pages: whole, version: whole }),
  /** How much each shard may have spent in all; null until it has joined. */
  granted: z.array(whole.nullable()),
});
/** The division of the budget. It changes only by compare-and-set. */
export type Ledger = z.infer<typeof ledgerSchema>;

/** Validates a `ShardState`. */
export const stateSchema = z.object({
  folder: z.string(),
  folders: z.array(z.string().nullable()),
  round: whole,
  /** `idle` has nothing to fetch. `done` has also finished the work that is left until all are idle. */
  phase: z.enum(["busy", "idle", "done"]),
  /** The budget that was left of the whole crawl's, and how much of that was reserved, as this shard saw it. */
  saw: z.object({ left: whole, reserved: whole }),
  sent: z.array(whole),
  received: z.array(whole),
  spent: whole,
  /** The budget that it holds back for pages that it must fetch again. */
  reserved: whole,
  /** Its queued URLs, as priorities and how many have about that one. The highest is first. */
  offers: z.array(z.tuple([z.number(), whole])),
  /** How it would end, if it is done, or how it has ended. */
  ending: z.object({
    reason: z.enum(["budget", "exhausted", "stopped", "unreachable", "paused", "no-agent"]),
    obstacles: z.array(z.string()),
  }).nullable(),
  /** `finished` has ended with all others, and `left` has ended alone. */
  run: z.enum(["running", "finished", "left"]),
  counts: shardCountsSchema,
});
/** What a shard tells all others of itself. It is always of a committed moment. */
export type ShardState = z.infer<typeof stateSchema>;

/** The keys of the bucket. */
export const KEYS = { terms: "options", ledger: "budget", state: (shard: number): string => `shard.${shard + 1}` };

/** Decodes a value. Throws a `JobError` if it is not of the schema. */
export function decoded<Value>(schema: z.ZodType<Value>, bytes: Uint8Array): Value {
  return readable(() => schema.parse(decodeMessage(bytes)));
}

/** The items of a batch. Throws a `JobError` if it holds anything else. */
export function itemsOf(batch: Uint8Array): Item[] {
  return readable(() => Array.from(decodeMulti(batch), (item) => itemSchema.parse(item)));
}

/** Runs `read`, and turns any error into a `JobError` that blames the broker's data. */
export function readable<Value>(read: () => Value): Value {
  try {
    return read();
  } catch (cause) {
    throw new JobError(
      "The broker holds data under this crawl's name that this Godwit cannot read. " +
        "Give all shards the same release, and a new name in --cluster.",
      { cause },
    );
  }
}
