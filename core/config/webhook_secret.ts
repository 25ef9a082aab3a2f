import { join } from "node:path";
import process from "node:process";
import { InputError } from "../errors.ts";
import { SECRETS_FILE } from "./secrets.ts";
import { newWebhookSecret, webhookProblem } from "../clients/webhook.ts";

/** The secret that signs a crawl's deliveries: GODWIT_WEBHOOK_SECRET, or the stored one, or a new one. */
export function webhookSecretFor(
  url: string,
  stored: string | undefined,
  dir: string,
  notify: (message: string) => void,
): string {
  const known = process.env.GODWIT_WEBHOOK_SECRET || stored;
  const secret = known ?? newWebhookSecret();
  const problem = webhookProblem({ url, secret });
  if (problem) throw new InputError(`--webhook: ${problem}.`, { field: "webhook", detail: problem });
  if (!known) notify(`Deliveries are signed with the webhookSecret in ${join(dir, SECRETS_FILE)}.`);
  return secret;
}
