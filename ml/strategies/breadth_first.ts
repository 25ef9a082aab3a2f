import type { Strategy } from "../contracts.ts";

/** Fetches pages in order of their distance from the seeds. */
export function breadthFirst(): Strategy {
  return {
    observe: () => false,
    addLink: () => null,
    rank: ({ depth }) => ({ priority: -depth, queue: 0 }),
    setModel() {},
  };
}
