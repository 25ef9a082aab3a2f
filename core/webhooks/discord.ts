// Discord's webhooks, by "Execute Webhook" and "Rate Limits" in its developer docs.
import { headerValue } from "../http/fetcher.ts";
import { alarmOf } from "./alarm.ts";
import { numberIn, serviceOutcome } from "./answers.ts";
import type { WebhookFormat } from "./format.ts";
import { inertUrl, layOut, type Markup, withoutMentions } from "./layout.ts";

/** The hosts that Discord gives out webhooks on. */
export const DISCORD_HOST = /^(?:(?:ptb|canary)\.)?discord(?:app)?\.com$/;

const MAX_LENGTH = 2000;
const SUPPRESS_EMBEDS = 1 << 2;
/** An unknown channel or webhook, a wrong token, and a forum's webhook without a thread. Some come with a 400. */
const URL_ERRORS = [10003, 10015, 50027, 220001];
/** Inline markup; the colon of a URL, in which backslashes would show; and what starts a heading or a list. */
const MARKDOWN = /[\\*_~`|[\]<>]|:(?=\/\/)|^[#+-]|(?<=^\d+)\.(?= )/g;

const markup: Markup = {
  escape: (line) => withoutMentions(line).replace(MARKDOWN, "\\$&"),
  link: (url) => `<${inertUrl(url)}>`,
  // A code block knows no escapes, so backticks are kept apart by zero-width spaces.
  quote: (lines) => ["```diff", withoutMentions(lines.join("\n")).replaceAll("`", "`\u200b"), "```"].join("\n"),
  fits: (text) => text.length <= MAX_LENGTH,
};

/** Escaped Markdown, with mentions and link previews turned off. */
export const discord: WebhookFormat = {
  combines: true,
  message(events) {
    const { text, count } = layOut(events.map(alarmOf), markup);
    return { body: JSON.stringify({ content: text, allowed_mentions: { parse: [] }, flags: SUPPRESS_EMBEDS }), count };
  },
  adjustUrl(url) {
    if (!DISCORD_HOST.test(url.hostname)) return;
    // These two endpoints take other services' bodies, which cannot turn mentions off.
    url.pathname = url.pathname.replace(/\/(?:slack|github)\/?$/, "");
    // Otherwise Discord answers 204 to a message that it then fails to save.
    url.searchParams.set("wait", "true");
  },
  outcomeOf: (answer) => serviceOutcome(answer.status, URL_ERRORS.includes(numberIn(answer, "code"))),
  waitMs(answer) {
    const isSpent = headerValue(answer.headers, "x-ratelimit-remaining") === "0";
    const reset = isSpent ? Number(headerValue(answer.headers, "x-ratelimit-reset-after")) : 0;
    const seconds = numberIn(answer, "retry_after") || reset;
    return seconds > 0 ? Math.ceil(1000 * seconds) : undefined;
  },
  gapMs: () => 500,
};
