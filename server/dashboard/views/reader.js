import { read } from "../api.js";
import { fill, h, outsideLink, redraw } from "../dom.js";
import { counted, linesAfterTitle, moment, percent, topicNames } from "../format.js";
import { failure, placeholder, tag } from "../parts/basics.js";
import { drawMarkdown } from "../parts/markdown.js";
import { refresher } from "../parts/refresher.js";
import { marks } from "./marks.js";
import { reasonTag } from "./page_rows.js";

/** @import { PageDetails, ReadableCrawl } from "../types.ts" */

const USES = { search: "search", "ai-input": "AI input", "ai-train": "AI training" };
const WHY_PASSED_OVER = {
  gone: "It is gone from its site, so it has left the collection.",
  noindex: "It asks not to be indexed, so it is not kept.",
  pending: "It is relevant, and is kept once it has been fetched again for its text.",
  "off-topic": undefined,
};

/**
 * One stored page. Its HTML is never sent to the browser.
 * @param {ReadableCrawl} crawl
 * @param {string} url
 * @param {{ onMark(): void, onRead(page: PageDetails): void }} listeners
 */
export function reader(crawl, url, { onMark, onRead }) {
  const closing = new AbortController();
  const [header, text] = [h("header"), h("div")];
  const node = h("article.reader");
  const canLearn = topicNames(crawl).length > 0 && !crawl.readOnly;
  const buttons = canLearn ? marks(crawl, { onMark, onStored: readAgain }) : undefined;
  /** @type {PageDetails | undefined} */
  let shown;
  let lastRead = 0;

  /** A page that cannot be turned into Markdown in time still has its plain text. */
  const readWhole = () => read(crawl.id, "page", { url, markdown: true }).catch(() => read(crawl.id, "page", { url }));

  /** @param {PageDetails} page */
  function show(page) {
    if (!shown) fill(node, header, buttons?.node, text);
    if (!shown || !shown.content !== !page.content) fill(text, drawText(page));
    shown = page;
    const content = page.content && { ...page.content, text: "", markdown: "", schema: [] };
    redraw(header, { ...page, content }, drawHeader);
    buttons?.show(page);
    onRead(page);
  }

  async function readAgain() {
    const thisRead = ++lastRead;
    const page = await (shown?.content ? read(crawl.id, "page", { url }) : readWhole());
    if (thisRead === lastRead) show(page);
  }

  /** @returns {Promise<unknown>} */
  const load = () => readAgain().catch((error) => fill(node, failure(error, load)));
  const loaded = load();
  const refresh = refresher(() => loaded.then(() => shown && readAgain()), closing.signal);
  let version = versionOf(crawl);
  return {
    node,
    /** @param {ReadableCrawl} newCrawl */
    update(newCrawl) {
      if (version !== versionOf(newCrawl)) refresh(version = versionOf(newCrawl));
    },
    /** @param {string} key */
    pressKey: (key) => buttons?.pressKey(key),
    close: () => closing.abort(),
  };
}

/**
 * What changes when a page may have been kept, dropped or judged again.
 * @param {ReadableCrawl} crawl
 */
function versionOf({ state, status }) {
  return `${state} ${status.kept}`;
}

/** @param {PageDetails} page */
function drawHeader(page) {
  const { url, title, depth, fetchedAt, topics, scores, reason, mark, content } = page;
  const verdicts = mark || reason === "gone" ? [] : Object.entries(scores)
    .map(([name, score]) => tag(`${name} ${percent(score)}`, topics.includes(name) ? "good" : "plain"));
  const facts = `${depth ? `${counted(depth, "link")} from a seed` : "A seed"} · fetched ${moment(fetchedAt)}`;
  const forms = content?.forms.map(({ kind }) => tag(`${kind} form`));
  const why = reason && WHY_PASSED_OVER[reason];
  return [
    h("h2", { dir: "auto" }, title || "Untitled"),
    outsideLink(url),
    h("p.tags", reasonTag(page), verdicts, forms, h("span.muted", facts)),
    why && h("p.muted", why),
    content && drawFacts(content),
  ];
}

/** @param {NonNullable<PageDetails["content"]>} content */
function drawFacts({ type, rendered, authors, published, reserved, fields }) {
  const facts = [
    ["Type", rendered ? `${type}, rendered in a browser` : type],
    [authors.length > 1 ? "Authors" : "Author", authors.join(", ")],
    // The day as the page gives it, whatever the reader's time zone.
    ["Published", published?.slice(0, "YYYY-MM-DD".length)],
    ["Not for", reserved.map((use) => USES[use]).join(", ")],
  ].filter(([, value]) => value);
  const values = Object.entries(fields).map(([name, value]) => [h("code", name), value ?? h("span.muted", "no match")]);
  return h("dl.page-facts", [...facts, ...values].map(([name, value]) => [h("dt", name), h("dd", value)]));
}

/** @param {PageDetails} page */
function drawText({ title, content }) {
  if (!content) {
    return placeholder("page", "Its text was not stored", "Godwit stores the text of the pages that it keeps.");
  }
  const { markdown, text, lang } = content;
  const lines = () => linesAfterTitle(text, title).map((line) => h("p", { dir: "auto" }, line));
  return h("div.prose", { lang }, markdown ? drawMarkdown(markdown, title) : lines());
}
