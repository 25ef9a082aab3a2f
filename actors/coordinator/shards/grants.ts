// How the budget is divided. A shard's grant is cumulative: all that it may have spent. The grants in the ledger never
// add up to more than the limit, and a shard's own copy is never above the ledger's: it is raised after the ledger's,
// and lowered before it. So a kill between the two writes costs nothing, and the next run takes the ledger's.
import type { ShardRecord } from "../../../core/store/shard_tables.ts";
import type { Ledger } from "./messages.ts";
import type { Offers } from "./offers.ts";

/** With less budget than this left, grants are small, and shards trade news several times a second. */
export const SCARCE_BUDGET = 20_000;

/** The budget goes to the best links of all shards: as many as this share of what is left. */
const HORIZON = 1 / 16;

/** Whether the budget is so far above all shards' `queued` URLs that their priorities do not matter. */
export function isAmple(left: number, queued: number): boolean {
  return left >= SCARCE_BUDGET && 2 * queued < HORIZON * left;
}

/** How much unspent budget a shard should hold. `others` has the offers of the other running shards. */
export function wantedGrant(own: Offers, others: Offers[], left: number, shardCount: number): number {
  const most = Math.ceil(left / (4 * shardCount));
  let wanted = Math.max(2 * shardCount, HORIZON * left);
  const cutoff = [own, ...others].flat().sort((a, b) => b[0] - a[0]).find(([, count]) => (wanted -= count) <= 0)?.[0];
  // Every known link will be fetched, so a shard holds enough for those that it has yet to find.
  if (cutoff === undefined && left >= SCARCE_BUDGET) return most;
  const best = own.filter(([priority]) => priority >= (cutoff ?? -Infinity));
  return Math.min(most, best.reduce((sum, [, count]) => sum + count, 0));
}

/** The ledger after shard `index` has asked for a grant of `wanted` in all. It gets no less than it holds. */
export function withGrant(
  ledger: Ledger,
  index: number,
  own: Pick<ShardRecord, "granted" | "ledger" | "limit">,
  wanted: number,
): Ledger {
  const limit = own.limit.version > ledger.limit.version ? own.limit : ledger.limit;
  const others = ledger.granted.filter((_, shard) => shard !== index);
  let room = others.reduce<number>((room, granted) => room - (granted ?? 0), limit.pages);
  if (others.includes(null)) {
    // After the broker has lost its store, a shard that is not back may hold any part of the budget. In a new crawl it
    // holds none, and its even share is kept for it.
    const isRebuilt = own.ledger !== undefined && own.ledger !== ledger.id;
    room = isRebuilt ? 0 : Math.min(room, Math.floor(limit.pages / ledger.granted.length));
  }
  return { ...ledger, limit, granted: ledger.granted.with(index, Math.max(own.granted, Math.min(wanted, room))) };
}
