import type { Field, Form } from "../html/page.ts";
import { percentEncode } from "../url/escapes.ts";
import { isButton, isInput } from "./controls.ts";

/**
 * The URL template (RFC 6570) of a GET form: hidden fields are fixed text, and each input is a variable.
 * A form that is sent another way, or only by a script, has none.
 */
export function templateOf({ action, method, fields }: Pick<Form, "action" | "method" | "fields">): string | null {
  const inputs = Map.groupBy(fields.filter((field) => field.name && isInput(field)), ({ name }) => name);
  if (method !== "get" || !/^https?:/.test(action) || !inputs.size) return null;
  // Pressing Enter sends the first button (WHATWG HTML §4.10.22.2). An image button sends only a position.
  const button = fields.find(isButton);
  const fixed = fields.filter((field) => field.type === "hidden" || (field === button && field.type !== "image"))
    .filter(({ name }) => name && !inputs.has(name));
  const query = new URLSearchParams(fixed.map(({ name, value }) => [name, value])).toString();
  const variables = [...inputs].map(([name, group]) => variableName(name) + (takesMany(group) ? "*" : "")).join(",");
  // The form's data replaces the action's own query (§4.10.22.3).
  const base = literal(action.replace(/[?#].*/s, ""));
  return query ? `${base}?${query}{&${variables}}` : `${base}{?${variables}}`;
}

function takesMany(group: Field[]): boolean {
  return group.length > 1 && group[0].type !== "radio";
}

/** RFC 6570 §2.1. */
function literal(text: string): string {
  return text.replace(/["'<>\\^`{|} ]|%(?![\da-f]{2})/gi, percentEncode);
}

/** RFC 6570 §2.3. An escape stays as it is when the template is expanded, so the server reads the field's own name. */
function variableName(name: string): string {
  return name.replace(/\W+/g, percentEncode);
}
