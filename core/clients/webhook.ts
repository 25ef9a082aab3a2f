// One try at a delivery, signed by the Standard Webhooks convention, version 1.0.0 (standardwebhooks.com).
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
import { excerptOf } from "../webhooks/excerpt.ts";
import type { Outcome, WebhookFormat } from "../webhooks/format.ts";

/** One message for a webhook. */
export interface Delivery {
  /** The same in every try, so that the receiver can drop a repeat. */
  id: string;
  body: string;
  /** Without a `content-type`, the body is JSON. */
  headers?: Record<string, string>;
}

/** Where deliveries go, and the secret that signs them. */
export interface WebhookTarget {
  url: string;
  format: WebhookFormat;
  secret: string;
  allowPrivate: boolean;
  proxy?: string;
}

/** How a try has ended. */
export interface DeliveryResult {
  outcome: Outcome;
  /** It never quotes the URL's path or a secret. */
  detail: string;
  /** How long the receiver asks to be left alone. */
  waitMs?: number;
}

const TIMEOUT_MS = 15_000;
const SECRET_PREFIX = "whsec_";
const SECRET_BYTES = { min: 24, usual: 32, max: 64 };
/** A full stop in an id would make the signed text ambiguous. */
const ID = /^[\w-]+$/;
const ANSWER_BYTES = 4096;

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
  if (problem) return { outcome: "blocked", detail: problem };
  const url = new URL(target.url);
  target.format.adjustUrl?.(url);
  const headers = await headersFor(delivery, url, target.secret);
  const address = Object.assign(new URL(url), { username: "", password: "" }).href;
  const fetcher = createSocketFetcher();
  try {
    return resultOf(
      await fetcher.fetch({
        url: address,
        headers,
        body: delivery.body,
        timeoutMs: TIMEOUT_MS,
        maxBytes: ANSWER_BYTES,
        truncate: true,
        allowPrivate: target.allowPrivate,
        proxy: target.proxy,
        wantsBody: (status) => status >= 400,
        signal,
      }),
      url,
      target.format,
    );
  } catch (error) {
    if (!(error instanceof FetchError)) throw error;
    return { outcome: error.reason === "private-address" ? "blocked" : "failed", detail: error.message };
  } finally {
    await fetcher.close();
  }
}

function keyOf(secret: string): Buffer {
  return Buffer.from(secret.slice(SECRET_PREFIX.length), "base64");
}

async function headersFor(
  { id, body, headers }: Delivery,
  { username, password }: URL,
  secret: string,
): Promise<Record<string, string>> {
  const { Webhook } = await import("standardwebhooks");
  const sentAt = new Date();
  return {
    "user-agent": `Godwit/${VERSION}`,
    "content-type": "application/json",
    ...headers,
    "webhook-id": id,
    "webhook-timestamp": String(Math.floor(sentAt.getTime() / 1000)),
    "webhook-signature": new Webhook(keyOf(secret), { format: "raw" }).sign(id, sentAt, body),
    ...(username || password ? { authorization: basicLogin(unescape(`${username}:${password}`)) } : {}),
  };
}

function resultOf({ status, headers, body }: FetchResponse, url: URL, format: WebhookFormat): DeliveryResult {
  const answer = { status, headers, text: new TextDecoder().decode(body) };
  const isRedirect = status >= 300 && status < 400;
  const excerpt = excerptOf(answer.text, url);
  const remark = isRedirect ? ", and redirects are not followed" : excerpt && ` (${excerpt})`;
  return {
    outcome: format.outcomeOf(answer),
    detail: `the receiver answered ${status}${remark}`,
    waitMs: (isSuccess(status) ? undefined : retryAfterMs(headers, Date.now())) ?? format.waitMs?.(answer),
  };
}
