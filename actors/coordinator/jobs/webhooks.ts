import type { Delivery, DeliveryResult } from "../../../core/clients/webhook.ts";
import type { Plan } from "../../../core/config/plan.ts";
import type { Secrets } from "../../../core/config/secrets.ts";
import type { WaitingDelivery } from "../../../core/store/deliveries.ts";
import type { Store } from "../../../core/store/store.ts";
import { oneLine } from "../../../core/text/one_line.ts";
import { wallClock } from "../../../core/util/clock.ts";
import { alarmOf } from "../../../core/webhooks/alarm.ts";
import type { Outcome, WebhookFormat } from "../../../core/webhooks/format.ts";
import { formatNameFor, FORMATS } from "../../../core/webhooks/formats.ts";
import { Pace } from "../../../core/webhooks/pace.ts";
import type { Notices } from "../notices.ts";
import type { Outbox } from "../outbox.ts";
import type { Job } from "./job.ts";

interface Dependencies {
  store: Pick<Store, "counters" | "deliveries" | "settings">;
  plan: Pick<Plan, "allowPrivate" | "proxy" | "webhookFormat">;
  secrets: Pick<Secrets, "webhookSecret">;
  trustsSeeds: boolean;
  outbox: Outbox;
  notices: Notices;
}

/** A webhook that refuses so many events in a row, each on its own, takes none. */
const MAX_REFUSALS = 10;
/** A standard receiver has this long to take back a 410, or the user to name another. */
const GONE_GRACE_MS = 24 * 3_600_000;
/** The longest wait that binds later runs, which may have another URL. */
const MAX_STORED_WAIT_MS = 3_600_000;
const URL_LENGTH = 200;

/** Posts significant changes and news of sites. What does not arrive waits for the next run, unless it never can. */
export class WebhookJob implements Job {
  readonly #format: WebhookFormat;
  readonly #pace: Pace;
  #isSending = false;
  #isDead = false;
  #refusals = 0;

  constructor(private readonly url: string, private readonly deps: Dependencies) {
    this.#format = FORMATS[deps.plan.webhookFormat ?? formatNameFor(url)];
    this.#pace = new Pace(this.#format);
  }

  begin(): void {
    const { store, notices } = this.deps;
    const { limitedUntil = 0 } = store.settings.get("webhook") ?? {};
    const waitMs = Math.min(limitedUntil - wallClock(), MAX_STORED_WAIT_MS);
    if (waitMs <= 0 || !this.#format.combines) return;
    this.#pace.pause(waitMs);
    notices.say("webhook-limit", `The webhook's rate limit holds for another ${Math.ceil(waitMs / 1000)} s.`);
  }

  run(isIdle: boolean): boolean {
    const { store, outbox } = this.deps;
    if (this.#isDead && store.counters.get("undelivered")) store.deliveries.giveUpAll();
    const waiting = store.counters.get("undelivered");
    if (!waiting) return true;
    if (this.#isSending) return false;
    const next = this.#pace.next(waiting, isIdle);
    if (typeof next === "string") return next === "leave";
    const offered = store.deliveries.next(next);
    const { count, ...message } = this.#format.message(offered.map(({ event }) => event));
    const sent = offered.slice(0, count);
    const id = count > 1 ? `${sent[0].id}_${count}` : sent[0].id;
    this.#isSending = true;
    outbox.later(() => this.#deliver({ id, ...message }), (result) => this.#record(sent, result));
    return false;
  }

  async #deliver(delivery: Delivery): Promise<DeliveryResult> {
    const { deliver } = await import("../../../core/clients/webhook.ts");
    const { plan, outbox, secrets, trustsSeeds } = this.deps;
    const allowPrivate = plan.allowPrivate || trustsSeeds;
    return await deliver(
      delivery,
      { url: this.url, format: this.#format, secret: secrets.webhookSecret!, allowPrivate, proxy: plan.proxy },
      outbox.signal,
    );
  }

  #record(sent: WaitingDelivery[], result: DeliveryResult): void {
    const { store, notices } = this.deps;
    const { detail, waitMs } = result;
    const outcome = this.#remember(result);
    const isNews = !this.#pace.isFailing;
    this.#isSending = false;
    this.#pace.record(outcome, sent.length, waitMs);
    if (outcome === "delivered") {
      this.#refusals = 0;
      store.deliveries.remove(sent);
    } else if (outcome === "refused") {
      if (sent.length === 1) this.#giveUp(sent[0], detail);
    } else if (outcome === "dead") {
      this.#giveUpAll(detail);
    } else if (outcome === "limited") {
      const wait = waitMs ? ` for ${Math.ceil(waitMs / 1000)} s` : "";
      if (isNews) notices.say("webhook-limit", `The webhook's rate limit holds up deliveries${wait}: ${detail}.`);
    } else {
      store.deliveries.recordFailure(sent);
      if (isNews) notices.say("webhook", `warning: The webhook did not take a change: ${detail}.`);
    }
  }

  /** Stores what later runs must know of an answer. Returns its outcome in the light of earlier runs. */
  #remember({ outcome, waitMs = 0 }: DeliveryResult): Outcome {
    const { settings } = this.deps.store;
    const goneSince = outcome === "gone" ? settings.get("webhook")?.goneSince ?? wallClock() : undefined;
    const limitedUntil = outcome === "limited" ? wallClock() + Math.min(waitMs, MAX_STORED_WAIT_MS) : undefined;
    settings.set("webhook", { goneSince, limitedUntil });
    return goneSince !== undefined && wallClock() - goneSince >= GONE_GRACE_MS ? "dead" : outcome;
  }

  #giveUp(delivery: WaitingDelivery, detail: string): void {
    const { store, notices } = this.deps;
    store.deliveries.giveUp(delivery);
    const url = oneLine(alarmOf(delivery.event).url, URL_LENGTH);
    notices.say("webhook-refusal", `warning: The webhook refused the alarm for ${url}, which is given up: ${detail}.`);
    if (++this.#refusals === MAX_REFUSALS) this.#giveUpAll(`it has refused ${MAX_REFUSALS} in a row`);
  }

  #giveUpAll(detail: string): void {
    this.#isDead = true;
    this.deps.notices.say(
      "webhook-dead",
      `warning: The webhook takes no messages, so this round's are given up: ${detail}. Check its URL and its format.`,
    );
  }
}
