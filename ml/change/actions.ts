import type { ContentRegion } from "../../core/html/content_region.ts";
import type { Element } from "../../core/html/document.ts";
import { Hint } from "../../core/html/hints.ts";
import { Mark } from "../../core/html/marks.ts";

/** In characters: how far after its price a product's button or stock may stand. */
export const OFFER_REACH = 600;
const LABEL_LENGTH = 80;
/** Follows the label of a button that is switched off. */
export const DISABLED = " (disabled)";

/** A button by which a reader orders or books. Its label and state tell whether that can be done. */
export interface Action {
  button: Element;
  text: string;
}

/** The first button after a product's price, and those in the content that are disabled or that post a form. */
export function actionsOf({ document, hints, root }: ContentRegion, price: Element | undefined): Action[] {
  const { elements, text } = document;
  // For each element: whether it lies in boilerplate, and in a form that posts.
  const isElsewhere = new Uint8Array(elements.length);
  const posts = new Uint8Array(elements.length);
  for (const element of elements.slice(1)) {
    const { index, parent, name, marks } = element;
    const wrapsContent = index <= root.index && element.after > root.index;
    const isOther = !wrapsContent && (hints[index] === Hint.Boilerplate || marks & (Mark.hidden | Mark.teaser));
    isElsewhere[index] = isElsewhere[parent!.index] | Number(Boolean(isOther));
    posts[index] = name === "form" ? Number(element.keyword("method") === "post") : posts[parent!.index];
  }
  const buttons = elements.filter((element) => isButton(element) && !isElsewhere[element.index]).flatMap((button) => {
    const label = (button.name === "input" ? button.attribute("value") ?? "" : text.slice(button.start, button.end))
      .replace(/\s+/g, " ").trim();
    const isWorded = label.length <= LABEL_LENGTH && /\p{L}/u.test(label);
    return isWorded ? { button, text: isDisabled(button) ? label + DISABLED : label } : [];
  });
  const nearOffer = buttons.filter(({ button }) =>
    price && button.index > price.index && button.start < price.end + OFFER_REACH
  );
  return buttons.filter((action) => {
    const { index } = action.button;
    const isInReach = (index > root.index && index < root.after) || nearOffer.includes(action);
    return action === nearOffer[0] || (isInReach && (posts[index] || isDisabled(action.button)));
  });
}

function isButton(element: Element): boolean {
  const { name } = element;
  if (name === "input") return ["submit", "button"].includes(element.keyword("type"));
  return name === "button" ||
    (name === "a" && /button|btn/.test(`${element.keyword("role")} ${element.keyword("class")}`));
}

function isDisabled(button: Element): boolean {
  return button.attribute("disabled") !== undefined || button.keyword("aria-disabled") === "true" ||
    button.hasWord("class", "disabled");
}
