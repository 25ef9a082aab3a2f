import { createContext, Script } from "node:vm";
import { FetchError } from "../fetch_error.ts";
import { LIMITS } from "../limits.ts";

const context = createContext({});
const call = new Script("work()");

/** Selectors took too long on a page. */
export class TimeLimitError extends FetchError {}

/**
 * Runs selectors on one page, and throws a `TimeLimitError` if they take too long. A regular expression in a JSONPath may
 * backtrack for ever, and only the engine can interrupt it.
 */
export function withinTimeLimit<Result>(work: () => Result, seconds: number = LIMITS.selectorSeconds): Result {
  context.work = work;
  try {
    return call.runInContext(context, { timeout: seconds * 1000 });
  } catch (error) {
    if ((error as { code?: string }).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new TimeLimitError("unreadable", `the selectors took more than ${seconds} s`);
  } finally {
    context.work = undefined;
  }
}
