import { h } from "../dom.js";
import { capitalised } from "../format.js";
import { icon } from "./icons.js";

const TOAST_MS = 4000;

export function brand() {
  return h("a.brand", { href: "#/" }, h("img", { src: "assets/godwit.svg", alt: "" }), "Godwit");
}

/** A button whose work may take time or fail. It ignores presses meanwhile, and a failure shows as a toast. */
export function button(label, work, { look = "plain", symbol, ...attributes } = {}) {
  const element = h(`button.button.${look}`, { type: "button", onclick, ...attributes }, symbol && icon(symbol), label);
  async function onclick() {
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    try {
      await work();
    } catch (error) {
      toast(error.message, "bad");
    }
    element.ariaBusy = null;
  }
  return element;
}

export function toast(message, tone = "plain") {
  const element = h(`p.toast.${tone}`, message);
  document.getElementById("toasts").append(element);
  setTimeout(() => element.remove(), TOAST_MS);
}

export function stateBadge({ state, activity }) {
  return h("span.state", { "data-state": state }, capitalised(activity ?? state));
}

export function tag(text, tone = "plain") {
  return h(`span.tag.${tone}`, text);
}

/** What stands in the place of content that is missing. */
export function placeholder(symbol, title, advice, ...actions) {
  return h("div.placeholder", icon(symbol), h("h3", title), h("p", advice), actions);
}

export function failure(error, retry) {
  return placeholder("warning", "This could not be loaded", error.message, button("Try again", retry));
}

export function card(title, ...content) {
  return h("section.card", h("h2", title), content);
}

/** A heading that ends in `#` marks a column of numbers. */
export function table(headings, rows) {
  const cell = (tag, index, content) => h(headings[index].endsWith("#") ? `${tag}.numeric` : tag, content);
  const head = h("tr", headings.map((heading, index) => cell("th", index, heading.replace(/#$/, ""))));
  const body = rows.map((row) => h("tr", row.map((content, index) => cell("td", index, content))));
  return h("div.table", h("table", h("thead", head), h("tbody", body)));
}

export function meter(share, label) {
  return h("progress", { value: share, max: 1, "aria-label": label });
}

/** A few choices of which one holds, as links. */
export function switcher(label, choices) {
  const links = choices.map(({ text, href, isChosen }) => h("a", { href, "aria-current": isChosen && "true" }, text));
  return h("nav.switcher", { "aria-label": label }, links);
}
