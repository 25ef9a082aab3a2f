// The two things that hold back a host's next request: a pause that the site is due, and a crawl's own delay.

/** Why a site is due a pause. These names are stored and sent. */
export const PAUSE_CAUSES = ["crawl-delay", "retry-after", "back-off"] as const;

/** robots.txt asks for it, an answer does, or the site seems overloaded. */
export type PauseCause = typeof PAUSE_CAUSES[number];

/** The `--delay` that follows a host's last request. */
export interface OwnDelay {
  /** The run that made the request. */
  crawl: string;
  /** When the request started, on the monotonic clock. */
  since: number;
  ms: number;
}

/** When a delay is over for a crawl whose own is `ownMs`. It binds other crawls only while its run lasts. */
export function endOfDelay({ since, ms }: OwnDelay, hasRunEnded: boolean, ownMs: number): number {
  return since + (hasRunEnded ? Math.min(ms, ownMs) : ms);
}
