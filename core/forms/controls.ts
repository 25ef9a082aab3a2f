import type { Field } from "../html/page.ts";

/** Whether the field is a button other than a reset button. */
export function isButton({ type }: Field): boolean {
  return type === "submit" || type === "button" || type === "image";
}

/** Whether a person fills the field in. */
export function isInput(field: Field): boolean {
  return field.type !== "hidden" && field.type !== "reset" && !isButton(field);
}
