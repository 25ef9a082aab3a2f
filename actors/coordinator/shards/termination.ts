// When a crawl in shards is over. Batches between two shards are numbered and applied in order. So if the counts of
// each pair agree, no state is older than a batch that it should know of, and no batch is under way. An
// idle shard wakes only for a batch or for budget, so then all stay idle.
import type { Ending } from "../../../core/store/status.ts";
import type { ShardState } from "./messages.ts";

/** What the test reads of a shard's state. */
export type Standing = Pick<ShardState, "round" | "phase" | "saw" | "sent" | "received" | "spent" | "reserved" | "run">;

/** Whether all shards are idle in one round, under the same budget, with nothing under way between them. */
export function areAllIdle(states: (Standing | undefined)[], limit: number): boolean {
  if (!states.every((state) => state !== undefined)) return false;
  const left = Math.max(0, states.reduce((left, { spent }) => left - spent, limit));
  const reserved = states.reduce((sum, { reserved }) => sum + reserved, 0);
  return states.every(({ round, phase, saw, sent, run }, sender) =>
    round === states[0].round && phase !== "busy" &&
    // One that has finished no longer looks.
    (run === "finished" || (saw.left === left && saw.reserved === reserved)) &&
    sent.every((serial, receiver) => serial === states[receiver].received[sender])
  );
}

/** The ending of the whole crawl, as one shard reports it: its own obstacles, or else what cut any other short. */
export function wholeEnding(own: Ending, all: (Ending | null)[]): Ending {
  if (own.reason !== "exhausted") return own;
  if (all.some((ending) => ending?.reason === "budget")) return { reason: "budget", obstacles: [] };
  const obstacles = all.flatMap((ending, index) =>
    ending?.obstacles.map((line) => `shard ${index + 1}: ${line}`) ?? []
  );
  return { reason: all.find((ending) => ending?.obstacles.length)?.reason ?? own.reason, obstacles };
}
