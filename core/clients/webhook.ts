// Deliveries by the Standard Webhooks convention, version 1.0.0 (standardwebhooks.com).
import { Buffer } from "node:buffer";
import { randomBytes } from "node:crypto";
import { unescape } from "node:querystring";
import type { FetchResponse } from "../http/fetcher.ts";
import { retryAfterMs } from "../http/retry_after.ts";
import { createSocketFetcher } from "../http/socket_fetcher.ts";
import { isSuccess } from "../http/status.ts";
import { FetchError } from "../fetch_error.ts";
import { basicLogin } from "../config/secrets.ts";
import { VERSION } from "../util/version.ts";

/** One message for a webhook. */
export interface Delivery {
  /** The same in every try, so that the receiver can drop a repeat. */
  id: string;
  /** JSON. */
  body: string;
}

/** Where deliveries go, and the secret that signs them. */
export interface WebhookTarget {
  url: string;
  secret: string;
  allowPrivate: boolean;
  proxy?: string;
}

/**
 * A `permanent` failure will recur until the user changes something. `detail` never quotes the URL's path or a secret.
 */
export type DeliveryResult = { ok: true } | { ok: false; detail: string; retryAfterMs?: number; permanent: boolean };

const TIMEOUT_MS = 15_000;
const SECRET_PREFIX = "whsec_";
const SECRET_BYTES = { min: 24, usual: 32, max: 64 };
/** A full stop in an id would make the signed text ambiguous. */
const ID = /^[\w-]+$/;
const GONE = 410;

/** A random secret of 32 bytes, as `whsec_` and base64. */
export function newWebhookSecret(): string {
  return SECRET_PREFIX + randomBytes(SECRET_BYTES.usual).toString("base64");
}

/** Why nothing can be delivered to this target, if its URL or secret is malformed. */
export function webhookProblem({ url, secret }: Pick<WebhookTarget, "url" | "secret">): string | undefined {
  if (!/^https?:$/.test(URL.parse(url)?.protocol ?? "")) return "the webhook's address is not an http or https URL";
  const key = keyOf(secret);
  const { min, max } = SECRET_BYTES;
  const isBase64 = secret.replace(/=+$/, "") === SECRET_PREFIX + key.toString("base64").replace(/=+$/, "");
  if (isBase64 && key.length >= min && key.length <= max) return undefined;
  return `the webhook's secret is not "${SECRET_PREFIX}" and then ${min} to ${max} bytes in base64`;
}

/** Makes one try, and follows no redirect. It throws only when `signal` fires. */
export async function deliver(delivery: Delivery, target: WebhookTarget, signal: AbortSignal): Promise<DeliveryResult> {
  const problem = ID.test(delivery.id) ? webhookProblem(target) : "a delivery's id takes only letters, digits, _ and -";
  if (problem) return { ok: false, detail: problem, permanent: true };
  const url = new URL(target.url);
  const headers = await headersFor(delivery, url, target.secret);
  url.username = url.password = "";
  const fetcher = createSocketFetcher();
  try {
    return resultOf(
      await fetcher.fetch({
        url: url.href,
        headers,
        body: delivery.body,
        timeoutMs: TIMEOUT_MS,
        maxBytes: 0,
        allowPrivate: target.allowPrivate,
        proxy: target.proxy,
        wantsBody: () => false,
        signal,
      }),
    );
  } catch (error) {
    if (!(error instanceof FetchError)) throw error;
    return { ok: false, detail: error.message, permanent: error.reason === "private-address" };
  } finally {
    await fetcher.close();
  }
}

function keyOf(secret: string): Buffer {
  return Buffer.from(secret.slice(SECRET_PREFIX.length), "base64");
}

async function headersFor(
  { id, body }: Delivery,
  { username, password }: URL,
  secret: string,
): Promise<Record<string, string>> {
  const { Webhook } = await import("standardwebhooks");
  const sentAt = new Date();
  return {
    "user-agent": `Godwit/${VERSION}`,
    "content-type": "application/json",
    "webhook-id": id,
    "webhook-timestamp": String(Math.floor(sentAt.getTime() / 1000)),
    "webhook-signature": new Webhook(keyOf(secret), { format: "raw" }).sign(id, sentAt, body),
    ...(username || password ? { authorization: basicLogin(unescape(`${username}:${password}`)) } : {}),
  };
}

/** Only 410 is permanent. A 401 or 404 may come from a deployment that is about to be fixed. */
function resultOf({ status, headers }: FetchResponse): DeliveryResult {
  if (isSuccess(status)) return { ok: true };
  const detail = `the receiver answered ${status}${status < 400 ? ", and redirects are not followed" : ""}`;
  return { ok: false, detail, retryAfterMs: retryAfterMs(headers, Date.now()), permanent: status === GONE };
}
