// Slack's incoming webhooks (docs.slack.dev/messaging/sending-messages-using-incoming-webhooks).
import { Buffer } from "node:buffer";
import { alarmOf } from "./alarm.ts";
import { serviceOutcome } from "./answers.ts";
import type { WebhookFormat } from "./format.ts";
import { inertUrl, layOut, type Markup, withoutMentions } from "./layout.ts";

/** Slack advises 4,000 characters at most. Bytes keep to that however it counts them. */
const MAX_BYTES = 4000;
/** The errors that are about the webhook, its channel or its workspace. Some of them come with a 400. */
const URL_ERROR = /^(?:invalid_token|no_service|no_team|no_active_hooks|team_disabled|user_not_found|channel_)/;

const markup: Markup = {
  // Slack finds no mention in plain text, but other chats that take its format do.
  escape: (line) => withEntities(withoutMentions(line)),
  link: (url) => withEntities(inertUrl(url)),
  quote: (lines) => lines.map(markup.escape).join("\n"),
  fits: (text) => Buffer.byteLength(text) <= MAX_BYTES,
};

/** Plain text, since Slack's mrkdwn has no escape for `*`, `_`, `~` and backticks. One message a second. */
export const slack: WebhookFormat = {
  combines: true,
  message(events) {
    const { text, count } = layOut(events.map(alarmOf), markup);
    const body = JSON.stringify({ text, mrkdwn: false, link_names: false, unfurl_links: false, unfurl_media: false });
    return { body, count };
  },
  outcomeOf: ({ status, text }) => serviceOutcome(status, URL_ERROR.test(text)),
  gapMs: () => 1000,
};

function withEntities(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
