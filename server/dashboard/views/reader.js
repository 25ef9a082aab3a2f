import { read } from "../api.js";
import { fill, h, outsideLink } from "../dom.js";
import { counted, linesAfterTitle, moment, percent } from "../format.js";
import { act, crawls } from "../live.js";
import { button, failure, placeholder, tag, toast } from "../parts/basics.js";
import { icon } from "../parts/icons.js";

/** @import { PageDetails } from "../types.ts" */

/**
 * One page's stored text. Its HTML is never sent to the browser.
 * @param {{ id: string, topics: string[], url?: string, back: string }} options
 */
export function reader({ id, topics, url, back }) {
  if (url === undefined) {
    return placeholder(
      "page",
      "Choose a page to read it",
      topics.length > 0 && "Mark it, and the crawl learns from you.",
    );
  }
  const article = h("article.reader");
  const header = h("header");
  const canLearn = topics.length > 0 && !crawls.get(id)?.readOnly;
  const fetchPage = () => read(id, "page", { url });
  const onMarked = async () => fill(header, drawHeader(await fetchPage()));

  /** @param {PageDetails} page */
  function show(page) {
    fill(article, fill(header, drawHeader(page)), canLearn && marks(id, topics, page, onMarked), drawText(page));
  }

  /** @returns {Promise<unknown>} */
  const load = () => fetchPage().then(show, (error) => fill(article, failure(error, load)));
  load();
  return [h("a.back", { href: back }, icon("back"), "Back to the list"), article];
}

/** @param {PageDetails} page */
function drawHeader({ url, title, depth, fetchedAt, topics, scores, content }) {
  const verdicts = Object.entries(scores)
    .map(([name, score]) => tag(`${name} ${percent(score)}`, topics.includes(name) ? "good" : "plain"));
  const facts = `${depth ? `${counted(depth, "link")} from a seed` : "A seed"} · ${moment(fetchedAt)}`;
  const forms = content?.forms.map(({ kind }) => tag(`${kind} form`));
  return [h("h2", title || "Untitled"), outsideLink(url), h("p.tags", verdicts, forms, h("span.muted", facts))];
}

/** @param {PageDetails} page */
function drawText({ title, content }) {
  if (!content) {
    return placeholder("page", "Its text was not stored", "Godwit stores the text of the pages that it keeps.");
  }
  const lines = linesAfterTitle(content.text, title);
  return h("div.prose", { lang: content.lang }, lines.map((line) => h("p", { dir: "auto" }, line)));
}

/**
 * A button for each topic, and one for none. A press makes the page an example.
 * @param {string} id
 * @param {string[]} topics
 * @param {PageDetails} page
 * @param {() => Promise<unknown>} onMarked
 */
function marks(id, topics, { url, mark }, onMarked) {
  const choices = [...topics, undefined].map((topic) => {
    const label = topic === undefined ? "Not relevant" : topics.length > 1 ? topic : "Relevant";
    /** @type {Parameters<typeof button>[2]} */
    const look = topic === undefined ? { symbol: "cross", look: "no" } : { symbol: "check", look: "yes" };
    return { topic, element: button(label, () => choose(topic), look) };
  });

  /** @param {string | undefined} topic */
  async function choose(topic) {
    const others = (mark ?? []).filter((name) => name !== topic);
    const wasChosen = mark?.some((name) => name === topic) && others.length;
    const chosen = topic === undefined ? [] : wasChosen ? others : [...others, topic];
    await act(id, "examples", { examples: [{ url, topics: chosen }] });
    mark = chosen;
    showChoice();
    toast("Marked. The crawl learns from this page.");
    await onMarked();
  }

  function showChoice() {
    for (const { topic, element } of choices) {
      element.ariaPressed = String(topic === undefined ? mark?.length === 0 : mark?.includes(topic) ?? false);
    }
  }

  showChoice();
  const buttons = choices.map(({ element }) => element);
  return h("div.marks", { role: "group", "aria-label": "Teach the crawl" }, h("span", "Teach the crawl"), buttons);
}
