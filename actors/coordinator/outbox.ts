import type { ToSharedActor } from "../messages.ts";

/** The two actors that serve every crawl of a process. */
export type SharedActor = "classifier" | "detector";

/** How the parts of a coordinator act on the world. Nothing leaves before the step that caused it is committed. */
export interface Outbox {
  /** Names this run in messages. */
  readonly crawl: string;
  /** Fires when the run ends. */
  readonly signal: AbortSignal;
  send(actor: SharedActor, message: ToSharedActor): void;
  /** Does `work` outside any step, and then applies its result in a step of its own. If it throws, the run fails. */
  later<Result>(work: () => Promise<Result>, apply: (result: Result) => void): void;
}
