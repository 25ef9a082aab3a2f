import { h } from "../dom.js";
import { topicNames } from "../format.js";
import { act } from "../live.js";
import { button } from "../parts/basics.js";

/** @import { PageDetails, ReadableCrawl } from "../types.ts" */

/**
 * Marks are sent one after another, so that the last one counts.
 * @type {Promise<unknown>}
 */
let sending = Promise.resolve();

/**
 * The buttons that show a page's verdict and overrule it. `onMark` is called at once, and `onStored` after the server.
 * @param {ReadableCrawl} crawl
 * @param {{ onMark(): void, onStored(): Promise<unknown> }} listeners
 */
export function marks(crawl, { onMark, onStored }) {
  const topics = topicNames(crawl);
  /** @type {PageDetails | undefined} */
  let page;
  /**
   * The newest of the marks that are on their way.
   * @type {{ url: string, topics: string[] | null } | undefined}
   */
  let unsent;

  const yes = topics.map((topic) => {
    return button(topics.length > 1 ? topic : "Relevant", () => send(withTopic(topic)), {
      symbol: "check",
      look: "yes",
    });
  });
  const no = button("Not relevant", () => send([]), { symbol: "cross", look: "no" });
  const clear = button("Clear the mark", () => send(null));
  const whose = h("span.whose");
  const effect = h("p.muted");
  const node = h("div.marks", { role: "group", "aria-label": "Verdict" }, whose, yes, no, clear, effect);
  whose.role = effect.role = "status";

  /**
   * A press confirms a topic that the model gave, and toggles any other.
   * @param {string} topic
   */
  function withTopic(topic) {
    const mark = unsent ? unsent.topics : page?.mark;
    const present = mark ?? page?.topics ?? [];
    if (!present.includes(topic)) return [...present, topic];
    return mark && topics.length > 1 ? present.filter((name) => name !== topic) : present;
  }

  /** @param {string[] | null} chosen */
  async function send(chosen) {
    if (!page) return;
    const example = unsent = { url: page.url, topics: chosen };
    const sent = sending.then(() => act(crawl.id, "examples", { examples: [example] }));
    sending = sent.catch(() => {});
    if (chosen) onMark();
    try {
      await sent;
      await onStored();
    } finally {
      if (unsent === example) unsent = undefined;
    }
  }

  return {
    node,
    /** @param {PageDetails} newPage */
    show(newPage) {
      const { mark, topics: present } = page = newPage;
      yes.forEach((element, index) => element.ariaPressed = String(present.includes(topics[index])));
      no.ariaPressed = String(present.length === 0);
      if (!mark && document.activeElement === clear) no.focus();
      clear.hidden = !mark;
      node.classList.toggle("is-marked", mark !== null);
      setText(whose, mark ? "Your mark" : "The model's verdict");
      setText(effect, effectOf(page, crawl));
    },
    /** @param {string} key */
    pressKey(key) {
      const byLetter = { y: topics.length === 1 && yes[0], n: no, u: clear }[key];
      (byLetter || yes[Number(key) - 1])?.click();
    },
  };
}

/**
 * A screen reader repeats a status that is set again.
 * @param {HTMLElement} element
 * @param {string} text
 */
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * What a mark has done, where that is not plain to see.
 * @param {PageDetails} page
 * @param {ReadableCrawl} crawl
 */
function effectOf({ mark, kept, reason }, { options }) {
  if (!mark) return "Confirm or correct it, and the crawl learns from you.";
  const isRelevant = mark.length > 0;
  return [
    "The crawl learns from this page.",
    isRelevant && reason === "pending" && "It is being fetched, at no cost in budget. If that fails, see Failures.",
    isRelevant && (reason === "gone" || reason === "noindex") && "No mark can bring it into the collection.",
    !isRelevant && kept && "It stays, since this crawl keeps every page, but no topic's list or export has it.",
    !isRelevant && options.goal === "forms" && "The forms that were listed under it have left the directory.",
  ].filter(Boolean).join(" ");
}
