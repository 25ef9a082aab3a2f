import type { WEBHOOK_FORMATS } from "../config/options.ts";
import { discord, DISCORD_HOST } from "./discord.ts";
import type { WebhookFormat } from "./format.ts";
import { ntfy } from "./ntfy.ts";
import { slack } from "./slack.ts";
import { standard } from "./standard.ts";

/** A value of the option `webhookFormat`. */
export type FormatName = typeof WEBHOOK_FORMATS[number];

/** Every format, by its name. */
export const FORMATS: Record<FormatName, WebhookFormat> = { standard, slack, discord, ntfy };

/** The format of a webhook for which the user has named none. */
export function formatNameFor(url: string): FormatName {
  const host = URL.parse(url)?.hostname ?? "";
  if (host === "hooks.slack.com" || host === "hooks.slack-gov.com") return "slack";
  if (DISCORD_HOST.test(host)) return "discord";
  return host === "ntfy.sh" ? "ntfy" : "standard";
}
