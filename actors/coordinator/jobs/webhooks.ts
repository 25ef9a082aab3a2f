import { now } from "../../../core/util/clock.ts";
import type { ChangeRecord } from "../../../core/export/records.ts";
import type { DeliveryResult } from "../../../core/clients/webhook.ts";
import type { Ledger } from "../ledger.ts";
import type { Job } from "./job.ts";

const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 5 * 60_000;
/** A run that has nothing else to do waits for a retry only if it comes within this time. */
const PATIENCE_MS = 10_000;

/** Posts significant changes to the webhook, one at a time. What does not arrive waits in the store for the next run. */
export class WebhookJob implements Job {
  #isOut = false;
  #failures = 0;
  #readyAt = 0;

  constructor(private readonly ledger: Ledger) {}

  step(): boolean {
    const { store, plan: { webhook }, outbox } = this.ledger;
    if (!webhook || !store.counters.get("undelivered")) return true;
    if (this.#isOut) return false;
    if (now() < this.#readyAt) return this.#readyAt - now() > PATIENCE_MS;
    const { id, change } = store.changes.nextDelivery()!;
    this.#isOut = true;
    outbox.later(() => this.#deliver(webhook, id, change), (result) => this.#note(id, result));
    return false;
  }

  async #deliver(url: string, id: string, change: ChangeRecord): Promise<DeliveryResult> {
    const { deliver } = await import("../../../core/clients/webhook.ts");
    const { plan, outbox, config } = this.ledger;
    const body = JSON.stringify({ type: "page.changed", timestamp: change.at, data: change });
    const allowPrivate = plan.allowPrivate || config.trustsSeeds;
    return await deliver(
      { id, body },
      { url, secret: config.secrets.webhookSecret!, allowPrivate, proxy: plan.proxy },
      outbox.signal,
    );
  }

  #note(id: string, result: DeliveryResult): void {
    const { store, notices } = this.ledger;
    this.#isOut = false;
    store.changes.noteDelivery(id, result.ok);
    if (result.ok) return void (this.#failures = 0);
    if (!this.#failures) notices.say("webhook", `warning: The webhook did not take a change: ${result.detail}.`);
    const backOff = Math.min(FIRST_WAIT_MS * 2 ** this.#failures++, LONGEST_WAIT_MS);
    this.#readyAt = now() + (result.permanent ? LONGEST_WAIT_MS : Math.max(backOff, result.retryAfterMs ?? 0));
  }
}
