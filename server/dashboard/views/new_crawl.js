import { h } from "../dom.js";
import { createCrawl } from "../live.js";
import { keepDraft } from "../parts/draft.js";
import { form } from "../parts/form.js";
import { crawlLink } from "../routes.js";
import { crawlFields } from "./crawl_fields.js";

/** @import { Values } from "../parts/form.js" */

const SECRETS_LEFT_OUT = "This draft was kept without its logins, headers and addresses of services. Enter them again.";

/**
 * The form that starts a crawl.
 * @param {boolean} isFirst
 */
export function newCrawl(isFirst) {
  const otherButton = h("button.button", { type: "reset" }, "Clear");
  const element = form({ fields: crawlFields(), submitLabel: "Start crawling", otherButton, submit });
  const caution = h("p.caution", { role: "status" }, keepDraft(element, "crawl") && SECRETS_LEFT_OUT);
  element.prepend(caution);
  element.addEventListener("reset", () => caution.remove());

  /** @param {Values} values */
  async function submit({ allowPrivate, ...options }) {
    const { id } = await createCrawl({ ...options, allowPrivate: allowPrivate ? allowPrivate === "true" : undefined });
    element.reset();
    location.hash = crawlLink(id);
  }

  return h(
    "div.page.narrow",
    h("h1", isFirst ? "Start your first crawl" : "New crawl"),
    h("p.lead", "Name a topic and where to start. Godwit learns which links lead there as it crawls."),
    h("div.card", element),
  );
}
