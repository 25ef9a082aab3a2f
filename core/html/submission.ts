// What a browser sends for a form that nobody has touched (WHATWG HTML §4.10.22).
import type { Element } from "./document.ts";
import { detached } from "./excerpts.ts";
import type { FieldReader } from "./fields.ts";
import type { Field, Submission } from "./page.ts";
import { targetOf } from "./urls.ts";

/** A form's element, with its controls and their descriptions in the same order. */
export interface FormParts {
  form: Element;
  controls: Element[];
  fields: Field[];
  /** Absolute. */
  action: string;
}

/** What the forms of one page share. */
export interface FormContext {
  reader: FieldReader;
  base: string;
  /** The name of the page's encoding. */
  encoding: string;
}

/** Whether pressing a control sends its form. */
export function isSubmitButton(control: Element): boolean {
  const type = control.keyword("type");
  return control.name === "button" ? type !== "button" && type !== "reset" : type === "submit" || type === "image";
}

/** What pressing `button` sends, or nothing if that is no GET request. Enter presses the first button. */
export function readSubmission(
  { form, controls, fields, action }: FormParts,
  { reader, base, encoding }: FormContext,
  button: Element | undefined = controls.find(isSubmitButton),
): Submission | undefined {
  const method = button?.keyword("formmethod") || form.keyword("method");
  const ownAction = button?.url("formaction")?.trim();
  const url = ownAction ? targetOf(ownAction, base) : action;
  if (method === "post" || method === "dialog" || !url || !/^https?:/.test(url)) return undefined;
  const checked = (control: Element): boolean => control.attribute("checked") !== undefined;
  const lastChecked = new Map(
    controls.flatMap((control, i) => fields[i].type === "radio" && checked(control) ? [[fields[i].name, control]] : []),
  );

  function valuesOf(control: Element, { name, type, value }: Field): string[] {
    if (type === "select") return reader.selectedValues(control);
    if (type === "radio" || type === "checkbox") {
      const isOn = type === "radio" ? lastChecked.get(name) === control : checked(control);
      return isOn ? [control.attribute("value") === undefined ? "on" : value] : [];
    }
    const isUnpressed = control !== button && (isSubmitButton(control) || type === "button" || type === "reset");
    return isUnpressed ? [] : [value];
  }

  return {
    url,
    charsets: [...detached(form.keyword("accept-charset")).split(/[\s,]+/).filter(Boolean).slice(0, 4), encoding],
    values: controls.map((control, i) => isDisabled(control) ? null : valuesOf(control, fields[i])),
  };
}

function isDisabled(control: Element): boolean {
  for (let element: Element | undefined = control; element; element = element.parent) {
    if ((element === control || element.name === "fieldset") && element.attribute("disabled") !== undefined) {
      return true;
    }
  }
  return false;
}
