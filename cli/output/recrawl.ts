import { REASONS } from "../../core/fetch_error.ts";
import type { Ending, Status } from "../../core/store/status.ts";
import type { RoundResult } from "../../service/recrawl.ts";
import { describeChange } from "./change.ts";
import { counted, elapsed, number, total } from "./format.ts";
import { failingSiteLines, whyStopped } from "./summary.ts";
import { commandLine, dirFlag, print, printable, say } from "./terminal.ts";
import { waitSuffix } from "./waits.ts";

/** Prints a round's changes and its summary. `isWatching` leaves out the hint that would repeat every round. */
export function reportRound(dir: string, round: RoundResult, isWatching: boolean): void {
  const { before, status, ending, changes, seconds } = round;
  const significant = status.changes.significant - before.changes.significant;
  for (const change of changes) print(describeChange(change));
  say(`${describeRevisits(before, status)}, in ${elapsed(seconds)}.`);
  if (!isComplete(ending)) say([`Stopped early: ${whyStopped(status)}.`, ...ending.obstacles].join("\n  "));
  for (const line of failingSiteLines(status)) say(`warning: ${line}.`);
  if (status.undelivered) {
    say(`warning: ${counted(status.undelivered, "change")} will go to the webhook in the next round.`);
  }
  const givenUp = status.undeliverable - before.undeliverable;
  if (givenUp) say(`warning: Gave up ${counted(givenUp, "alarm")} that the webhook refused. No change is lost.`);
  const failures = status.lastRound?.failures ?? [];
  for (const { reason, detail, pages } of failures) {
    say(`Not compared: ${counted(pages, "page")}, ${REASONS[reason]} (${printable(detail)}).`);
  }
  if (failures.length || total(status.failed) > total(before.failed)) {
    say(`Some visits failed: ${commandLine(`export --what failures${dirFlag(dir)}`)}`);
  }
  if (significant > changes.length || (significant && !isWatching) || givenUp) {
    say(`To see all changes: ${commandLine(`changes${dirFlag(dir)}`)}`);
  }
}

/** A round so far, on one line. It says why a round goes on that has nothing left to visit. */
export function describeProgress(before: Status, now: Status): string {
  const deliveries = now.undelivered ? `; ${number(now.undelivered)} to go to the webhook` : "";
  return describeRevisits(before, now) + deliveries + waitSuffix(now);
}

/** The revisits and changes between two statuses, on one line. */
function describeRevisits(before: Status, { revisits, changes }: Status): string {
  const significant = counted(changes.significant - before.changes.significant, "significant change");
  const minor = number(changes.minor - before.changes.minor);
  return `Revisited ${counted(revisits - before.revisits, "page")}: ${significant}, ${minor} minor`;
}

/** Whether a round made all the visits that it had planned. */
export function isComplete({ reason }: Ending): boolean {
  return reason === "exhausted" || reason === "budget";
}
