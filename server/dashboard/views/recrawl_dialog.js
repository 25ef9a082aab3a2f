import { h } from "../dom.js";
import { act } from "../live.js";
import { button } from "../parts/basics.js";
import { checkbox, field, formDialog } from "../parts/form.js";

/** What a round's budget does. */
export const BUDGET_HINT = "Holds even if the box below is ticked. The pages likeliest to have changed come first.";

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
        field("Most page requests", h("input", { name: "budget", placeholder: "Automatic" }), BUDGET_HINT),
        checkbox("all", "Revisit every page now", true),
      ],
      submitLabel: "Recrawl",
      submit: (round) => act(id, "recrawl", round),
    });
  return button("Recrawl", ask, { symbol: "refresh" });
}
