import { h } from "../dom.js";
import { moment, number } from "../format.js";
import { card, table } from "../parts/basics.js";

/** @import { Status } from "../types.ts" */
/** @typedef {NonNullable<Status["shards"]>[number]} Shard */

/**
 * The card of a crawl in shards, or nothing for any other.
 * @param {Pick<Status, "shards" | "brokerProblem">} status
 */
export function drawShards({ shards, brokerProblem }) {
  if (!shards) return false;
  return card(
    "Shards",
    h("p.muted", "The counts are those of all shards. Lists, searches and exports hold only this folder's pages."),
    h("p.alert", brokerProblem ? `The broker is out of reach: ${brokerProblem}` : []),
    table(["Shard", "State", "Pages#", "Queued#"], shards.map(rowOf)),
  );
}

/** @param {Shard} shard */
function rowOf(shard) {
  return [String(shard.shard), standingOf(shard), number(shard.pages), number(shard.queued)];
}

/** @param {Shard} shard */
function standingOf({ isHere, state, heardAt }) {
  if (isHere) return "This folder";
  if (!heardAt) return "Never heard of";
  if (state === "running") return "Running";
  return `${state === "silent" ? "Silent since" : "Ended"} ${moment(heardAt)}`;
}
