import { type Reason, REASONS } from "../core/fetch_error.ts";

/** Why a URL failed or was skipped, in words. */
export function describeFailure({ reason, detail }: { reason: string; detail?: string }): string {
  const words = REASONS[reason as Reason];
  return detail && detail !== words ? `${words} (${detail})` : words;
}
