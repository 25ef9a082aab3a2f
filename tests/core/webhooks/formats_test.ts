import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import { formatNameFor, FORMATS } from "../../../core/webhooks/formats.ts";

const { slack, discord, ntfy } = FORMATS;
const url = "https://shop.test/anchor";
const changed = (data = {}) => ({
  type: "page.changed",
  data: { url, title: "Anchor", summary: "€19 → €17", diff: "  Steel\n- €19\n+ €17\n…", fields: {}, ...data },
});
const sent = (format, data?) => JSON.parse(format.message([changed(data)]).body);
const decoded = (header) => header.replace(/^=\?UTF-8\?B\?(.*)\?=$/, (_, text) => Buffer.from(text, "base64"));
const answer = (status, text = "", headers = {}) => ({ status, text, headers: Object.entries(headers) });

Deno.test("a URL's host decides the format", () => {
  const hosts = {
    slack: ["hooks.slack.com", "HOOKS.slack-gov.com"],
    discord: ["discord.com", "discordapp.com", "ptb.discord.com", "canary.discordapp.com"],
    ntfy: ["ntfy.sh", "ann:pass@ntfy.sh"],
    standard: ["hooks.slack.com.test", "mydiscord.com", "ntfy.sh@a.test", "a.test/ntfy.sh"],
  };
  for (const [name, list] of Object.entries(hosts)) {
    for (const host of list) assert.equal(formatNameFor(`https://${host}/hook`), name, host);
  }
});

Deno.test("Discord's own endpoint is used and confirms each message, and ntfy's token becomes a password", () => {
  const adjusted = (format, href) => {
    const url = new URL(href);
    format.adjustUrl(url);
    return url.href;
  };
  const hook = "https://discord.com/api/webhooks/1/key";
  assert.equal(adjusted(discord, `${hook}/slack?thread_id=2`), `${hook}?thread_id=2&wait=true`);
  assert.equal(adjusted(discord, "https://relay.test/slack"), "https://relay.test/slack");
  assert.equal(adjusted(ntfy, "https://tk_abc@push.test/prices"), "https://:tk_abc@push.test/prices");
});

Deno.test("a message says what happened, then where, then the edits", () => {
  assert.deepEqual(sent(slack), {
    text: `€19 → €17\nAnchor\n${url}\n- €19\n+ €17`,
    ...{ mrkdwn: false, link_names: false, unfurl_links: false, unfurl_media: false },
  });
  assert.deepEqual(sent(discord), {
    content: `€19 → €17\nAnchor\n<${url}>\n\`\`\`diff\n- €19\n+ €17\n\`\`\``,
    allowed_mentions: { parse: [] },
    flags: 4,
  });
  assert.deepEqual(ntfy.message([changed()]), {
    body: `€19 → €17\n${url}\n- €19\n+ €17`,
    headers: { "content-type": "text/plain; charset=utf-8", "title": "Anchor", "click": url },
    count: 1,
  });
});

Deno.test("a field that the summary leaves out is told below it", () => {
  const fields = { price: { before: "€19", after: "€17" }, stock: { before: "3 left", after: null } };
  assert.equal(sent(slack, { fields, diff: "" }).text, `€19 → €17\nAnchor\n${url}\nstock: 3 left → no match`);
});

Deno.test("a failing and a recovered site are told in words", () => {
  const data = { site: "https://a.test", since: "2030-05-04T06:00:12Z", reason: "challenge", detail: "403", pages: 9 };
  const text = (type) => JSON.parse(slack.message([{ type, data }]).body).text;
  assert.match(text("site.failing"), /^The site is failing: .+ \(403\)\nhttps:\/\/a.test\n9 pages are kept/);
  assert.match(text("site.recovered"), /^The site is back\nhttps:\/\/a.test\n.* 2030-05-04 06:00 UTC/);
});

Deno.test("crawled text is neither markup nor a mention nor a header", () => {
  const data = { summary: "<!here> & @all, a@b.test", title: "# [Pay](https://x.test) *now*", diff: "+ ``` <@1>" };
  assert.equal(
    sent(slack, data).text,
    `&lt;!here&gt; &amp; @\u200ball, a@b.test\n${data.title}\n${url}\n+ \`\`\` &lt;@\u200b1&gt;`,
  );
  assert.deepEqual(sent(discord, data).content.split("\n"), [
    "\\<!here\\> & @\u200ball, a@b.test",
    "\\# \\[Pay\\](https\\://x.test) \\*now\\*",
    ...[`<${url}>`, "```diff", `+ ${"`\u200b".repeat(3)} <@\u200b1>`, "```"],
  ]);
  const title = (title) => ntfy.message([changed({ title })]).headers.title;
  assert.equal(title("Sale\r\nPriority: 5"), "Sale Priority: 5");
  for (const text of ["Fähre ⛴", "=?UTF-8?Q?a=0Ab?="]) assert.equal(decoded(title(text)), text);
});

Deno.test("whatever pages say, a message keeps its limits, and names every page that it counts", () => {
  const unit = fc.constantFrom(..."&<>`*\\ \n\r語😀", "@everyone", "<!channel>", "\ud83d", "\n+ ");
  const text = fc.tuple(fc.string({ unit, minLength: 1 }), fc.nat(300)).map(([text, times]) => text.repeat(times));
  const change = fc.record({ summary: text, title: text, diff: text, query: fc.constantFrom(0, 1, 400, 3000) });
  fc.assert(
    fc.property(fc.array(change, { minLength: 1, maxLength: 4 }), (changes) => {
      const events = changes.map(({ query, ...data }) => changed({ ...data, url: `${url}?${"a&".repeat(query)}` }));
      const [toSlack, toDiscord, toNtfy] = [slack, discord, ntfy].map((format) => format.message(events));
      const [{ text }, { content }] = [JSON.parse(toSlack.body), JSON.parse(toDiscord.body)];
      assert(text.length <= 4000 && content.length <= 2000 && Buffer.byteLength(toNtfy.body) < 4096);
      assert.doesNotMatch(text, /[<>]|&(?!amp;|lt;|gt;)|@everyone/);
      assert.doesNotMatch(content, /@everyone/);
      assert([0, 2].includes(content.split("```").length - 1));
      for (const value of Object.values(toNtfy.headers)) assert.match(value, /^[ -~]{1,2048}$/);
      for (const [shown, { count }] of [[text, toSlack], [content, toDiscord], [toNtfy.body, toNtfy]]) {
        assert(shown.isWellFormed());
        assert.equal(shown.split("https://shop.test").length - 1, count);
      }
    }),
    { seed: 1, numRuns: 150 },
  );
});

Deno.test("an answer tells a bad message from a dead webhook and from a passing fault", () => {
  for (
    const [format, status, text, outcome] of [
      [slack, 400, "invalid_payload", "refused"],
      [slack, 400, "user_not_found", "dead"],
      [slack, 403, "action_prohibited", "dead"],
      [slack, 410, "channel_is_archived", "dead"],
      [slack, 500, "rollup_error", "failed"],
      [slack, 302, "", "failed"],
      [discord, 400, '{"code": 50035}', "refused"],
      [discord, 400, '{"code": 220001}', "dead"],
      [discord, 404, "null", "dead"],
      [ntfy, 413, "<html>", "refused"],
      [ntfy, 400, '{"code": 40010}', "dead"],
      [ntfy, 408, "", "failed"],
      [ntfy, 429, "", "limited"],
    ]
  ) assert.equal(format.outcomeOf(answer(status, text)), outcome, `${status} ${text}`);
});

Deno.test("Discord's and ntfy's own ways to ask for a wait are understood", () => {
  const bucket = (left) => ({ "X-RateLimit-Remaining": left, "X-RateLimit-Reset-After": "1.5" });
  assert.equal(discord.waitMs(answer(204, "", bucket("0"))), 1500);
  assert.equal(discord.waitMs(answer(204, "", bucket("1"))), undefined);
  assert.equal(discord.waitMs(answer(429, '{"retry_after": 6.25}', bucket("9"))), 6250);
  assert.equal(ntfy.waitMs(answer(429, '{"code": 42901}')), 5000);
  assert.equal(ntfy.waitMs(answer(429, '{"code": 42908}')), 3_600_000);
});
