import type { Status } from "../../core/store/status.ts";
import { elapsed } from "./format.ts";
import { printable } from "./terminal.ts";

/** A line for each of the longest waits: the host, the cause, and the time that is left. */
export function waitLines({ waits }: Status, most: number): string[] {
  return waits.slice(0, most).map(({ host, detail, secondsLeft }) => {
    const left = secondsLeft ? `; ${secondsLeft < 60 ? `${secondsLeft} s` : elapsed(secondsLeft)} left` : "";
    return printable(`${host}: ${detail}${left}`);
  });
}

/** The longest wait, for the end of a line of progress. */
export function waitSuffix(status: Status): string {
  return waitLines(status, 1).map((line) => `; waiting for ${line}`).join("");
}
