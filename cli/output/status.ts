import type { ShardStatus } from "../../core/store/shard_status.ts";
import type { AgentStatus, Status } from "../../core/store/status.ts";
import { bytes, counted, elapsed, number, speed, table } from "./format.ts";
import { countRows, whyStopped } from "./summary.ts";
import { waitLines } from "./waits.ts";

const WAITS_SHOWN = 10;
const MIGRATIONS_SHOWN = 5;

/** A crawl's counts, hosts and agents, as a table. */
export function describeStatus(dir: string, status: Status): string {
  const { state, requested, maxPages, strategy, busiestHosts, agents, bytes: { decoded, shipped } } = status;
  const headline = state === "running"
    ? `is running at ${speed(status.pagesPerSecond)}`
    : `has stopped: ${whyStopped(status)}`;
  const listed = (label: string, lines: string[]): [string, string][] => lines.map((line, i) => [i ? "" : label, line]);
  const moves = status.recentMigrations.slice(-MIGRATIONS_SHOWN).map(({ host, from, to, cause }) =>
    `${host} from ${from} to ${to} (${cause})`
  );
  return `The crawl in ${dir} ${headline}.\n\n` + table([
    ["Budget", `${number(requested)} of ${counted(maxPages, "page")}, ${strategy}`],
    ...listed("Shards", status.shards?.map(describeShard) ?? []),
    ...listed("Broker", status.brokerProblem ? [`out of reach: ${status.brokerProblem}`] : []),
    ...listed("Waiting", waitLines(status, WAITS_SHOWN)),
    ...listed("Regions", status.regions.map(describeRegion)),
    ...countRows(status),
    ...listed("Webhook", describeDeliveries(status)),
    ["Shipped", `${bytes(shipped)} for ${bytes(decoded)} of pages`],
    ...listed("Hosts", busiestHosts.map(({ name, requests }) => `${name}: ${counted(requests, "request")}`)),
    ...listed("Agents", agents.flatMap(describeAgent)),
    ...listed("Migrations", moves.length ? [`${number(status.migrations)} in all; the latest:`, ...moves] : []),
  ]);
}

function describeShard({ shard, isHere, state, heardAt, pages, queued }: ShardStatus): string {
  if (state === "unknown") return `${shard}: never heard of`;
  const ago = heardAt && elapsed(Math.max(0, Date.now() - Date.parse(heardAt)) / 1000);
  const standing = isHere
    ? "this folder"
    : `${state === "running" || state === "silent" ? state : "ended"}, last heard of ${ago} ago`;
  return `${shard}: ${counted(pages, "page")}, ${number(queued)} queued (${standing})`;
}

function describeDeliveries({ undelivered, undeliverable }: Status): string[] {
  return [
    ...undelivered ? [`${counted(undelivered, "alarm")} waiting`] : [],
    ...undeliverable ? [`${counted(undeliverable, "alarm")} refused and given up`] : [],
  ];
}

function describeRegion({ suffix, percent, requested }: Status["regions"][number]): string {
  return `${suffix ?? "all others"}: ${counted(requested, "request")}, for a share of ${percent}%`;
}

function describeAgent(
  { name, kind, labels, alive, hosts, requests, fetchedBytes, shippedBytes }: AgentStatus,
): string[] {
  const traits = [...new Set([kind, ...labels]), ...alive ? [] : ["out of reach"]].join(", ");
  const work = `${counted(requests, "request")}, ${bytes(fetchedBytes)} fetched, ${bytes(shippedBytes)} shipped`;
  return [`${name} (${traits}): ${work}`, ...hosts.length ? [`  on ${hosts.join(" ")}`] : []];
}
