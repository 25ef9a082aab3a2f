// The durations of a recrawl, for the command line and the API alike.
import { duration } from "./quantities.ts";

/** How long the pages of a failing site are kept, in seconds. */
export const keepFailingDuration: ReturnType<typeof duration> = duration({ mostDays: 36_500 });

/** The time from one round's start to the next, in seconds, of at least `least`. */
export function roundInterval(least: number): ReturnType<typeof duration> {
  return duration({ least, mostDays: 365 });
}
