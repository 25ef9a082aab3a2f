import { h } from "../dom.js";
import { capitalised } from "../format.js";
import { icon } from "./icons.js";

/** @import { Crawl } from "../types.ts" */
/** @import { Child } from "../dom.js" */

/** @import { IconName } from "./icons.js" */

const TOAST_MS = 4000;

/** The logo, as a link home. */
export function brand() {
  return h("a.brand", { href: "#/" }, h("img", { src: "assets/godwit.svg", alt: "" }), "Godwit");
}

/**
 * A button whose work may take time or fail. It ignores presses meanwhile, and a failure shows as a toast.
 * @param {string} label
 * @param {() => unknown} work
 * @param {{ look?: string, symbol?: IconName }} [options]
 */
export function button(label, work, { look = "plain", symbol } = {}) {
  const element = h(`button.button.${look}`, { type: "button", onclick }, symbol && icon(symbol), label);
  async function onclick() {
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    try {
      await work();
    } catch (error) {
      toast(/** @type {Error} */ (error).message, "bad");
    }
    element.ariaBusy = null;
  }
  return element;
}

/**
 * Shows a message for a few seconds.
 * @param {string} message
 */
export function toast(message, tone = "plain") {
  const element = h(`p.toast.${tone}`, message);
  document.getElementById("toasts")?.append(element);
  setTimeout(() => element.remove(), TOAST_MS);
}

/**
 * A badge with a crawl's activity, or else its state.
 * @param {{ state: Crawl["state"], activity: string | null }} crawl
 */
export function stateBadge({ state, activity }) {
  return h("span.state", { "data-state": state }, capitalised(activity ?? state));
}

/**
 * A small coloured label.
 * @param {string} text
 */
export function tag(text, tone = "plain") {
  return h(`span.tag.${tone}`, text);
}

/**
 * What stands in the place of content that is missing.
 * @param {IconName} symbol
 * @param {string} title
 * @param {Child} advice
 * @param {...Child} actions
 */
export function placeholder(symbol, title, advice, ...actions) {
  return h("div.placeholder", icon(symbol), h("h3", title), h("p", advice), actions);
}

/**
 * An error in the place of content, with a button to try again.
 * @param {Error} error
 * @param {() => unknown} retry
 */
export function failure(error, retry) {
  return placeholder("warning", "This could not be loaded", error.message, button("Try again", retry));
}

/**
 * A box with a heading.
 * @param {string} title
 * @param {...Child} content
 */
export function card(title, ...content) {
  return h("section.card", h("h2", title), content);
}

/**
 * A table. A heading that ends in `#` marks a column of numbers.
 * @param {string[]} headings
 * @param {Child[][]} rows
 */
export function table(headings, rows) {
  /** @type {(tag: string, index: number, content: Child) => HTMLElement} */
  const cell = (tag, index, content) => h(headings[index].endsWith("#") ? `${tag}.numeric` : tag, content);
  const head = h("tr", headings.map((heading, index) => cell("th", index, heading.replace(/#$/, ""))));
  const body = rows.map((row) => h("tr", row.map((content, index) => cell("td", index, content))));
  return h("div.table", h("table", h("thead", head), h("tbody", body)));
}

/**
 * A bar that is filled to `share`, from 0 to 1.
 * @param {number} share
 * @param {string} label
 */
export function meter(share, label) {
  return h("progress", { value: share, max: 1, "aria-label": label });
}

/**
 * A row of links, of which one is chosen.
 * @param {string} label
 * @param {{ text: string, href: string, isChosen: boolean }[]} choices
 */
export function switcher(label, choices) {
  const links = choices.map(({ text, href, isChosen }) => h("a", { href, "aria-current": isChosen && "true" }, text));
  return h("nav.switcher", { "aria-label": label }, links);
}
