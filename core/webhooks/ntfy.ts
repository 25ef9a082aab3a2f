// Publishing to a topic of ntfy (docs.ntfy.sh/publish).
import { Buffer } from "node:buffer";
import { alarmOf } from "./alarm.ts";
import { numberIn, serviceOutcome } from "./answers.ts";
import type { WebhookFormat } from "./format.ts";
import { layOut, type Markup } from "./layout.ts";

/** At 4,096 bytes, a message becomes an attachment. */
const MAX_BYTES = 4000;
/** Proxies in front of a server limit the size of headers. */
const MAX_CLICK_LENGTH = 2048;
/** A server takes 60 requests at once, and then one every 5 s. Half of the 60 are left to the user's other senders. */
const BURST = 30;
const REFILL_MS = 5000;
/** An invalid or reserved topic, and a URL without one, where the server expects JSON. All come with a 400. */
const URL_ERRORS = [40009, 40010, 40017, 40024];
const DAILY_LIMIT_ERROR = 42908;
const DAILY_LIMIT_WAIT_MS = 3_600_000;

const markup: Markup = {
  escape: (line) => line,
  link: (url) => url,
  quote: (lines) => lines.join("\n"),
  fits: (text) => Buffer.byteLength(text) <= MAX_BYTES,
};

/** Plain text. The notification of one alarm has the page's title, and a tap opens the page. */
export const ntfy: WebhookFormat = {
  combines: true,
  message(events) {
    const alarms = events.map(alarmOf);
    const headers: Record<string, string> = { "content-type": "text/plain; charset=utf-8" };
    const { text, count } = layOut(alarms, markup);
    if (count > 1) return { body: text, headers: { ...headers, title: `${count} alarms` }, count };
    const [{ title, url }] = alarms;
    headers.title = headerText(title || new URL(url).host);
    if (url.length <= MAX_CLICK_LENGTH) headers.click = headerText(url);
    return { body: layOut([{ ...alarms[0], title: "" }], markup).text, headers, count };
  },
  adjustUrl(url) {
    // In a Basic login, an access token is the password of an empty user name.
    if (url.username.startsWith("tk_") && !url.password) [url.username, url.password] = ["", url.username];
  },
  outcomeOf: (answer) => serviceOutcome(answer.status, URL_ERRORS.includes(numberIn(answer, "code"))),
  waitMs(answer) {
    if (answer.status !== 429) return undefined;
    return numberIn(answer, "code") === DAILY_LIMIT_ERROR ? DAILY_LIMIT_WAIT_MS : REFILL_MS;
  },
  gapMs: (requests) => requests < BURST ? 0 : REFILL_MS,
};

/** RFC 2047, for text that is not printable ASCII, or that the server would take for encoded. */
function headerText(text: string): string {
  return /[^ -~]|=\?/.test(text) ? `=?UTF-8?B?${Buffer.from(text).toString("base64")}?=` : text;
}
