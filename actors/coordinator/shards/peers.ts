import type { ShardPlace } from "../../../core/config/cluster.ts";
import { type ShardReport, SILENCE_MS } from "../../../core/store/shard_status.ts";
import type { Ending } from "../../../core/store/status.ts";
import { wallClock } from "../../../core/util/clock.ts";
import type { ShardState } from "./messages.ts";

/** What a shard knows of the others. */
export class Peers {
  /** As the broker has them. This shard's own item stays empty. */
  readonly states: (ShardState | undefined)[];
  /** These outlast a run and the broker's store. */
  readonly reports: (ShardReport | null)[];
  readonly indexes: number[];

  constructor({ index, count }: ShardPlace, stored: (ShardReport | null)[] | undefined) {
    this.states = Array.from({ length: count });
    this.reports = stored ?? new Array(count).fill(null);
    this.indexes = [...this.states.keys()].filter((shard) => shard !== index);
  }

  /** `writtenAt` is by the broker's clock, so it is used only for a state that was there before this connection. */
  hear(shard: number, state: ShardState, writtenAt: number): void {
    const { spent, reserved, counts, run, ending } = state;
    const heardAt = this.states[shard] ? wallClock() : Math.min(writtenAt, wallClock());
    this.states[shard] = state;
    this.reports[shard] = { heardAt, spent, reserved, counts, ending: run === "running" ? null : ending!.reason };
  }

  /** Call it when all shards end together. The first to leave hears no last word from the others. */
  noteEnd({ reason }: Ending): void {
    for (const report of this.reports) if (report) report.ending ??= reason;
  }

  /** Call it for each new connection, since the broker may have lost its store. */
  forgetStates(): void {
    this.states.fill(undefined);
  }

  isRunning(shard: number): boolean {
    return this.states[shard]?.run === "running" && wallClock() - this.reports[shard]!.heardAt < SILENCE_MS;
  }

  sum(of: (report: ShardReport) => number): number {
    return this.reports.reduce((sum, report) => sum + (report ? of(report) : 0), 0);
  }
}
