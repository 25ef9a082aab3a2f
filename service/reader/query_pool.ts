import { JobError } from "../../core/errors.ts";
import type { QueryName, QueryResult } from "../queries.ts";
import { type QueryCall, type QueryReply, unwrap } from "./messages.ts";
import { QueryProcess } from "./query_process.ts";

/** The limits of a `QueryPool`. */
export interface QueryLimits {
  /** How many queries run at once. */
  processes: number;
  /** From a query's arrival to its result. */
  deadlineMs: number;
  /** How long a query may keep its process while another one waits for it. */
  busyDeadlineMs: number;
}

interface Query extends PromiseWithResolvers<QueryReply> {
  call: QueryCall;
  extendDeadline(): void;
}

const DEFAULT_LIMITS: QueryLimits = { processes: 4, deadlineMs: 10_000, busyDeadlineMs: 3000 };
/** Processes beyond the first end after this long without a query, to free their memory. */
const IDLE_MS = 60_000;
/** What a query gains each time that it says that it is preparing. */
const PREPARING_MS = 30_000;

/** Runs queries in child processes, which start on demand and are killed to cancel a query. */
export class QueryPool implements Disposable {
  readonly #limits: QueryLimits;
  /** Both of these are in order of arrival. */
  readonly #waiting = new Set<Query>();
  readonly #running = new Map<Query, { process: QueryProcess; startedAt: number }>();
  readonly #idle: QueryProcess[] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** By default 4 processes, a deadline of 10 s, and one of 3 s while other queries wait. */
  constructor(limits: Partial<QueryLimits> = {}) {
    this.#limits = { ...DEFAULT_LIMITS, ...limits };
  }

  /** Throws a `JobError`: with the code `timeout` at a deadline, and with `failed` once `signal` has aborted. */
  async run<Name extends QueryName>(call: QueryCall<Name>, signal?: AbortSignal): Promise<QueryResult<Name>> {
    const { deadlineMs } = this.#limits;
    let deadline: ReturnType<typeof setTimeout> | undefined;
    const setDeadline = (ms: number): void => {
      clearTimeout(deadline);
      deadline = setTimeout(() => cancel(timedOut(ms)), ms);
    };
    const query: Query = {
      call,
      extendDeadline: () => setDeadline(deadlineMs + PREPARING_MS),
      ...Promise.withResolvers(),
    };
    const cancel = (error: Error): void => {
      this.#cancel(query, error);
      this.#dispatch();
    };
    const onAbort = (): void => cancel(cancelled());
    if (signal?.aborted) throw cancelled();
    setDeadline(deadlineMs);
    signal?.addEventListener("abort", onAbort);
    try {
      this.#waiting.add(query);
      this.#dispatch();
      return unwrap<Name>(await query.promise);
    } finally {
      clearTimeout(deadline);
      signal?.removeEventListener("abort", onAbort);
    }
  }

  [Symbol.dispose](): void {
    clearTimeout(this.#timer);
    for (const query of [...this.#waiting, ...this.#running.keys()]) this.#cancel(query, cancelled());
    for (const process of this.#idle.splice(0)) process.kill();
  }

  /** Starts waiting queries. With no process free, the oldest running query makes way at its busy deadline. */
  #dispatch(): void {
    const { processes, busyDeadlineMs } = this.#limits;
    clearTimeout(this.#timer);
    for (const query of this.#waiting) {
      if (this.#running.size >= processes) {
        const [[oldest, { startedAt }]] = this.#running;
        const leftMs = startedAt + busyDeadlineMs - performance.now();
        if (leftMs > 0) {
          this.#timer = setTimeout(() => this.#dispatch(), leftMs);
          return;
        }
        this.#cancel(oldest, timedOut(busyDeadlineMs));
      }
      this.#start(query);
    }
    this.#timer = setTimeout(() => this.#idle.splice(1).forEach((process) => process.kill()), IDLE_MS);
  }

  #start(query: Query): void {
    let process = this.#idle.pop();
    if (!process?.isAlive) process = new QueryProcess();
    this.#waiting.delete(query);
    this.#running.set(query, { process, startedAt: performance.now() });
    const onPreparing = (): void => {
      // It goes to the end of the line, since the oldest query is the one to make way.
      if (!this.#running.delete(query)) return;
      this.#running.set(query, { process, startedAt: performance.now() + PREPARING_MS });
      query.extendDeadline();
    };
    process.run(query.call, onPreparing).then(query.resolve, query.reject).then(() => {
      if (!this.#running.delete(query)) return;
      if (process.isAlive) this.#idle.push(process);
      this.#dispatch();
    });
  }

  #cancel(query: Query, error: Error): void {
    this.#running.get(query)?.process.kill();
    this.#running.delete(query);
    this.#waiting.delete(query);
    query.reject(error);
  }
}

function cancelled(): JobError {
  return new JobError("The query was cancelled.");
}

function timedOut(ms: number): JobError {
  const message = `The query was stopped after ${ms / 1000} s. Narrow it, or run it on the command line.`;
  return new JobError(message, { code: "timeout" });
}
