import type { Ending } from "../../../core/store/status.ts";
import { now } from "../../../core/util/clock.ts";
import type { ToCoordinator } from "../../messages.ts";
import { TIMING } from "../../timing.ts";

/** Work that a coordinator does beside fetching. Every method runs inside a step's transaction. */
export interface Job {
  /** Is called once, before any URL is leased. */
  begin?(): void;
  /** Is called with every message from the classifier and the change detector. */
  receive?(message: ToCoordinator): void;
  /**
   * Does what can be done now. `isIdle` says that nothing is left to fetch and that all earlier jobs are done. Returns
   * whether this one is done too, so that the crawl may end.
   */
  run(isIdle: boolean): boolean;
  /** Is called once when the run ends, unless by an error. */
  end?(ending: Ending): void;
}

/** Runs each job in turn. Returns whether the crawl is idle and all jobs are done. */
export function runJobs(jobs: Job[], isIdle: boolean): boolean {
  return jobs.reduce((isIdleSoFar, job) => job.run(isIdleSoFar) && isIdleSoFar, isIdle);
}

/** A job's request to another actor. It is sent again until the job has its answer. */
export class PendingRequest<Message> {
  #sends = 0;
  #resendAt = 0;

  constructor(readonly message: Message, private readonly send: (message: Message) => void) {}

  sendIfDue(): void {
    if (now() < this.#resendAt) return;
    // The other actor may simply be busy, and each copy is large.
    this.#resendAt = now() + TIMING.resend * Math.min(++this.#sends, 5);
    this.send(this.message);
  }
}
