import { messageOf } from "../../core/errors.ts";
import { wallClock } from "../../core/util/clock.ts";
import type { ScheduleView } from "../schemas/crawl.ts";
import type { Schedule } from "../schemas/requests.ts";

/** What decides when a crawl's next round begins. */
export interface ScheduleState {
  schedule: Schedule;
  /** When its last round began, whoever ran it. */
  roundStartedAt?: number;
  /** What keeps a round from beginning now. */
  waitsFor: ScheduleView["waitsFor"];
  /** Why its last run failed after it had begun. */
  runError?: string;
}

/** A round that the scheduler has started, or has failed to. */
interface Attempt {
  at: number;
  error?: string;
}

interface Dependencies {
  /** The crawls that have a schedule. */
  scheduledIds(): string[];
  /** Starts a crawl's round if it is due. */
  startIfDue(id: string): Promise<void>;
  log(message: string): void;
}

/** A timer stands still while the machine sleeps, and holds at most 25 days, so the clock is polled instead. */
const POLL_MS = 1000;

/**
 * Keeps the time for scheduled recrawls. As under `recrawl --watch`, a round is due one interval after the last one
 * began, so however many were missed, one runs.
 */
export class Scheduler {
  /** Only in memory, so that a restart, perhaps with other flags, tries a refused round again at once. */
  readonly #attempts = new Map<string, Attempt>();
  readonly #checks = new Map<string, Promise<void>>();
  readonly #logged = new Set<string>();
  #timer: ReturnType<typeof setInterval> | undefined;

  constructor(private readonly deps: Dependencies) {}

  start(): void {
    this.#timer ??= setInterval(() => {
      try {
        for (const id of this.deps.scheduledIds()) this.check(id);
      } catch (error) {
        this.#logOnce(error);
      }
    }, POLL_MS);
  }

  /** Starts the crawl's round if it is due. Each crawl has its own check, since a start may wait for a download. */
  check(id: string): Promise<void> {
    if (this.#timer === undefined) return Promise.resolve();
    const check = this.#checks.get(id) ??
      this.deps.startIfDue(id).catch((error) => this.#logOnce(error)).finally(() => this.#checks.delete(id));
    this.#checks.set(id, check);
    return check;
  }

  isDue(id: string, state: Pick<ScheduleState, "schedule" | "roundStartedAt">): boolean {
    return this.#dueAt(id, state) <= wallClock();
  }

  /** A round that could not begin counts too, so that the next try comes a whole interval later. */
  recordAttempt(id: string, error?: string): void {
    this.#attempts.set(id, { at: wallClock(), error });
  }

  forget(id: string): void {
    this.#attempts.delete(id);
  }

  viewOf(id: string, state: ScheduleState): ScheduleView {
    const { schedule, roundStartedAt, waitsFor, runError } = state;
    const isWaiting = waitsFor === "resume" || waitsFor !== null && this.isDue(id, state);
    const attempt = this.#attempts.get(id);
    const startError = attempt && attempt.at >= (roundStartedAt ?? 0) ? attempt.error : undefined;
    return {
      ...schedule,
      lastAt: roundStartedAt === undefined ? null : new Date(roundStartedAt).toISOString(),
      nextAt: isWaiting ? null : new Date(Math.max(this.#dueAt(id, state), wallClock())).toISOString(),
      waitsFor: isWaiting ? waitsFor : null,
      error: startError ?? runError ?? null,
    };
  }

  /** Resolves once no round is about to begin. */
  async stop(): Promise<void> {
    clearInterval(this.#timer);
    this.#timer = undefined;
    await Promise.all(this.#checks.values());
  }

  /** A folder that cannot be read must not end the server, nor fill its log at each poll. */
  #logOnce(error: unknown): void {
    const message = `warning: Schedules cannot be checked: ${messageOf(error)}`;
    if (!this.#logged.has(message)) this.deps.log(message);
    this.#logged.add(message);
  }

  #dueAt(id: string, { schedule, roundStartedAt = 0 }: Pick<ScheduleState, "schedule" | "roundStartedAt">): number {
    // A start in the future means that the clock was set back, and must not hold up the rounds until then.
    const starts = [roundStartedAt, this.#attempts.get(id)?.at ?? 0].filter((at) => at <= wallClock());
    return Math.max(0, ...starts) + 1000 * schedule.every;
  }
}
