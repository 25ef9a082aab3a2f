import type { OpenElements } from "./open_elements.ts";
import { CELL, CLOSES_P, FORMATTING, HEADING, SPECIAL, TABLE_PART, type Tag } from "./tags.ts";

const HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"];
const TABLE_SECTIONS = ["tbody", "thead", "tfoot"];

/** Closes what a start tag ends by implication (WHATWG HTML §13.2.6.4.7 to §13.2.6.4.15). */
export function closeBeforeStartTag(open: OpenElements, { name, traits }: Tag): void {
  if (traits & TABLE_PART) return closeInTable(open, name, traits);
  switch (name) {
    case "a":
      return open.release(name);
    case "li":
      open.close(name, open.top.itemScope);
      break;
    case "dd":
    case "dt":
      open.close("dd", open.top.itemScope);
      open.close("dt", open.top.itemScope);
      break;
    case "optgroup":
    case "option":
      open.close("option", open.top.special);
      return open.close(name, open.top.special);
    case "input":
    case "select":
    case "textarea":
      return open.close("select", open.top.scope);
    case "button":
    case "table":
      open.close(name, open.top.scope);
  }
  if (traits & CLOSES_P) closeParagraph(open);
  if (traits & open.top.element.traits & HEADING) open.closeFrom(open.top.depth);
}

/** Closes what an end tag ends. A stray one ends nothing. */
export function closeAtEndTag(open: OpenElements, { name, traits }: Tag): void {
  const { scope, special, element } = open.top;
  if (element.name === name && element.parent) open.closeFrom(open.top.depth);
  else if (traits & FORMATTING || name === "form") open.release(name);
  else if (traits & TABLE_PART || name === "table") open.close(name, tableScope(open));
  else if (traits & HEADING) open.close(HEADINGS.reduce((a, b) => open.depthOf(a) > open.depthOf(b) ? a : b), scope);
  else if (name === "p") closeParagraph(open);
  else if (name === "li") open.close(name, Math.max(scope, open.depthOf("ul"), open.depthOf("ol")));
  else if (name === "template") open.close(name, 0);
  else open.close(name, traits & SPECIAL ? scope : special);
}

function closeParagraph(open: OpenElements): void {
  if (open.depthOf("p")) open.close("p", Math.max(open.top.scope, open.depthOf("button")));
}

function tableScope(open: OpenElements): number {
  return Math.max(open.depthOf("table"), open.depthOf("template"));
}

/** A cell closes all inside its row, a row all inside its section, and any other part all inside the table. */
function closeInTable(open: OpenElements, name: string, traits: number): void {
  let holder = tableScope(open);
  if (traits & CELL || name === "tr") {
    for (const section of TABLE_SECTIONS) holder = Math.max(holder, open.depthOf(section));
  }
  if (traits & CELL) holder = Math.max(holder, open.depthOf("tr"));
  open.closeFrom(holder + 1);
}
