// The values of the options `cluster` and `shard`.
import { z } from "zod";
import { natsUrls, natsUrlsSchema } from "./nats_urls.ts";

/** The most shards of one crawl. Each hears from all the others every second. */
export const MAX_SHARDS = 256;

/** A shard's place among the shards of its crawl. */
export interface ShardPlace {
  /** From 0, where the user counts from 1. */
  index: number;
  count: number;
}

/** Validates the URLs of NATS servers whose path is the crawl's name. No message quotes them. */
export const clusterSchema: z.ZodType<string, string | string[]> = natsUrlsSchema.refine(
  (option) => !option || /^[\w-]{1,64}$/.test(clusterNameOf(option)),
  "expected nats://HOST:PORT/NAME, with one name of letters, digits, - and _",
);

/** Validates `K/N`. */
export const shardSchema: z.ZodType<string, string> = z.string().refine((option) => {
  const { index, count } = shardPlaceOf(option);
  return /^[1-9]\d*\/[1-9]\d*$/.test(option) && index < count && count <= MAX_SHARDS;
}, `expected K/N, such as 2/3, with K from 1 to N and N up to ${MAX_SHARDS}`);

/** The crawl's name on the broker. Of several URLs, one is enough to have it. */
export function clusterNameOf(option: string): string {
  const names = natsUrls(option).map((url) => URL.parse(url)?.pathname.replace(/^\/|\/$/g, ""));
  return [...new Set(names.filter(Boolean))].join();
}

/** Reads `K/N`. */
export function shardPlaceOf(option: string): ShardPlace {
  const [number, count] = option.split("/").map(Number);
  return { index: number - 1, count };
}
