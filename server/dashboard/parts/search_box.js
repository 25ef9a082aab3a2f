import { h } from "../dom.js";
import { icon } from "./icons.js";

const TYPING_REST_MS = 200;

/**
 * A box that calls `search` when the user presses Enter or stops typing. `signal` cancels a call that is due.
 * @param {string} label
 * @param {(words: string) => void} search
 * @param {AbortSignal} signal
 */
export function searchBox(label, search, signal) {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let typing;
  /** @param {number} delay */
  function searchAfter(delay) {
    clearTimeout(typing);
    typing = setTimeout(() => search(box.value.trim()), delay);
  }
  const oninput = () => searchAfter(TYPING_REST_MS);
  /** @type {HTMLInputElement} */
  const box = h("input", { type: "search", placeholder: label, "aria-label": label, oninput });
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => (event.preventDefault(), searchAfter(0));
  signal.addEventListener("abort", () => clearTimeout(typing));
  return {
    node: h("form.search", { role: "search", onsubmit }, icon("search"), box),
    /** Shows the words of the route, unless the user is typing. */
    show(words = "") {
      if (document.activeElement !== box) box.value = words;
    },
  };
}
