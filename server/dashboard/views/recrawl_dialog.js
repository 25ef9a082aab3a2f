import { h } from "../dom.js";
import { act } from "../live.js";
import { button } from "../parts/basics.js";
import { checkbox, field, formDialog } from "../parts/form.js";

/**
 * A button that asks for a recrawl's options, and starts it.
 * @param {string} id
 */
export function recrawlButton(id) {
  const ask = () =>
    formDialog({
      title: "Recrawl",
      text: "Godwit revisits pages, and lists what has changed.",
      fields: [
        field("Most page requests", h("input", { name: "budget", placeholder: "Automatic" })),
        checkbox("all", "Revisit every page now", true),
      ],
      submitLabel: "Recrawl",
      submit: (round) => act(id, "recrawl", round),
    });
  return button("Recrawl", ask, { symbol: "refresh" });
}
