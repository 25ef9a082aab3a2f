/** The timeouts that coordinator and agents must agree on, in milliseconds. */
export const TIMING = {
  /** An agent ships what it has at least this often. */
  shipment: 250,
  /** With nothing to ship, it still renews its leases this often. */
  heartbeat: 1500,
  /** It hands back a URL whose turn does not come within this time. */
  maxQueueWait: 5000,
  /** Each side takes the other for gone when it has been silent for this long: before their leases expire. */
  peerTimeout: 8000,
  /** A lease that is not renewed for this long expires. */
  lease: 10_000,
  /** A crawl stops, to be resumed later, when all its hosts have asked for a longer pause than this. */
  maxHostPause: 15 * 60_000,
  /** A coordinator polls for agents this often. */
  agentPoll: 1000,
  /** A request that has had no answer is sent again after this time. */
  resend: 2000,
} as const;

/** KV loses no message, and a Worker's crash ends the crawl. So silence from a local actor only means a busy machine. */
export function timeoutFor(kind: "local" | "remote" | "edge", ms: number): number {
  return kind === "local" ? 10 * ms : ms;
}
