import { isSuccess } from "../http/status.ts";
import type { WebhookFormat } from "./format.ts";

const GONE = 410;

/** One event as JSON, for programs. Only 410 is final: a 401 or 404 may come from a deployment that is being fixed. */
export const standard: WebhookFormat = {
  combines: false,
  message: ([event]) => ({ body: JSON.stringify(event), count: 1 }),
  outcomeOf: ({ status }) => isSuccess(status) ? "delivered" : status === GONE ? "gone" : "failed",
  gapMs: () => 0,
};
