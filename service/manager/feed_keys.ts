import { randomBytes } from "node:crypto";
import { isSameSecret } from "../../core/config/token.ts";
import type { Folders } from "./folders.ts";
import { readRunState, updateRunState } from "./run_state.ts";

/**
 * The keys that each read one crawl's feed. They are not derived from the server's token, which by default is new at
 * each start, and would take every subscription with it.
 */
export class FeedKeys {
  constructor(private readonly folders: Folders) {}

  /** The crawl's key. The first call makes it. */
  obtain(id: string): string {
    const dir = this.folders.dirOf(id);
    const { feedKey = randomBytes(24).toString("base64url") } = readRunState(dir);
    updateRunState(dir, { feedKey });
    return feedKey;
  }

  revoke(id: string): void {
    updateRunState(this.folders.dirOf(id), { feedKey: undefined });
  }

  /** False for an unknown id too, so that a caller without a key learns no ids. */
  accepts(id: string, key: string): boolean {
    const feedKey = this.folders.has(id) ? readRunState(this.folders.dirOf(id)).feedKey : undefined;
    return feedKey !== undefined && isSameSecret(key, feedKey);
  }
}
