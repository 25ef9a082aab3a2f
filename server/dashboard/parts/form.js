import { ApiError } from "../api.js";
import { all, fill, h } from "../dom.js";
import { capitalised } from "../format.js";
import { button } from "./basics.js";

/** @import { Attributes, Child } from "../dom.js" */

/** @import { FieldError } from "../api.js" */

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */
/** @typedef {Record<string, string | string[] | boolean>} Values */
/**
 * @typedef {object} FormOptions
 * @property {Child} [fields]
 * @property {string} submitLabel
 * @property {string} [look]
 * @property {Child} [otherButton]
 * @property {(values: Values) => unknown} submit
 */

/**
 * A labelled control. Its name is the API's, so that the server's error can be shown beside it.
 * @param {string} label
 * @param {Control} control
 * @param {string} [hint]
 */
export function field(label, control, hint) {
  const id = control.id = `field-${control.name}`;
  control.setAttribute("aria-describedby", `${id}-hint ${id}-fault`);
  return h(
    "div.field",
    h("label", { for: id }, label),
    control,
    h("p.fault", { id: `${id}-fault` }),
    hint && h("p.hint", { id: `${id}-hint` }, hint),
  );
}

/**
 * A drop-down list. `choices` maps values to their labels.
 * @param {string} name
 * @param {Record<string, string>} choices
 */
export function select(name, choices) {
  return h("select", { name }, Object.entries(choices).map(([value, label]) => h("option", { value }, label)));
}

/**
 * A labelled checkbox.
 * @param {string} name
 * @param {string} label
 */
export function checkbox(name, label, checked = false) {
  return h("label.checkbox", h("input", { type: "checkbox", name, checked }), label);
}

/**
 * A textarea that takes one value a line.
 * @param {string} name
 * @param {Attributes} attributes
 */
export function textLines(name, attributes) {
  return h("textarea", { name, rows: 2, spellcheck: "false", autocapitalize: "off", ...attributes });
}

/**
 * A textarea that takes URLs, with any white space between them.
 * @param {string} name
 * @param {Attributes} attributes
 */
export function urlLines(name, attributes) {
  return textLines(name, { ...attributes, "data-urls": true });
}

/**
 * A form. `submit` gets a list for a textarea, a boolean for a checkbox, and nothing for an empty control.
 * @param {FormOptions} options
 */
export function form({ fields, submitLabel, look = "primary", otherButton, submit }) {
  const alert = h("p.alert", { role: "alert" });
  const submitButton = h(`button.button.${look}`, { type: "submit" }, submitLabel);
  const buttons = h("div.buttons", submitButton, otherButton);
  const element = h("form.form", { onsubmit, onreset: clearErrors }, fields, alert, buttons);

  function clearErrors() {
    for (const message of [alert, ...element.querySelectorAll(".fault")]) fill(message);
    for (const control of element.elements) control.ariaInvalid = null;
  }

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (submitButton.ariaBusy) return;
    submitButton.ariaBusy = "true";
    clearErrors();
    try {
      await submit(valuesOf(element));
    } catch (error) {
      fill(alert, showErrors(element, /** @type {Error} */ (error)).map((line) => h("span", line)));
      all(element, "[aria-invalid]")[0]?.focus();
    }
    submitButton.ariaBusy = null;
  }
  return element;
}

/**
 * Shows a form in a modal dialog, which closes when `submit` has succeeded.
 * `undo` adds a button that removes what the dialog is about.
 * @param {FormOptions & { title: string, text?: string, undo?: { label: string, work: () => Promise<unknown> } }} options
 */
export function formDialog({ title, text, submit, undo, ...rest }) {
  const close = () => dialog.close();
  const otherButton = [
    h("button.button", { type: "button", onclick: close, autofocus: !rest.fields }, "Cancel"),
    undo && button(undo.label, () => undo.work().then(close)),
  ];
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    h("h2", title),
    text && h("p.muted", text),
    form({ ...rest, otherButton, submit: (values) => Promise.resolve(submit(values)).then(close) }),
  );
  document.body.append(dialog);
  dialog.showModal();
}

/**
 * @param {HTMLFormElement} element
 * @returns {Values}
 */
function valuesOf(element) {
  const controls = /** @type {HTMLInputElement[]} */ ([...element.elements]).filter(({ name, value }) =>
    name && value.trim()
  );
  return Object.fromEntries(controls.map(({ name, type, value, checked, dataset }) => {
    if (type !== "textarea") return [name, type === "checkbox" ? checked : value.trim()];
    const separator = "urls" in dataset ? /[,;]?\s/ : "\n";
    return [name, value.split(separator).map((line) => line.trim()).filter(Boolean)];
  }));
}

/**
 * Shows each error of a field beside it. Returns the lines that are left to say: other errors, and the list of fields
 * when there are several, since some may be out of sight.
 * @param {HTMLFormElement} element
 * @param {Error} error
 */
function showErrors(element, error) {
  if (!(error instanceof ApiError) || !error.fieldErrors.length) return [error.message];
  const unplaced = error.fieldErrors.filter((one) => !showFieldError(element, one));
  const labels = all(element, ".field:has([aria-invalid]) > label").map((label) => label.textContent);
  const summary = labels.length > 1 ? [`${labels.length} fields need a change: ${labels.join(", ")}.`] : [];
  return [...summary, ...unplaced.map(({ field, detail }) => `${field}: ${detail}`)];
}

/**
 * Shows an error beside its field. Returns whether the form has the field.
 * @param {HTMLFormElement} element
 * @param {FieldError} error
 */
function showFieldError(element, { field, detail }) {
  const [name, index] = field.split(".");
  const control = /** @type {Control | null} */ (element.elements.namedItem(name));
  const message = control?.closest(".field")?.querySelector(".fault");
  if (!control || !message) return false;
  const value = valuesOf(element)[name];
  const line = Array.isArray(value) && value[Number(index)];
  message.append(h("span", line ? `${line}: ${detail}` : capitalised(detail)));
  control.ariaInvalid = "true";
  control.closest("details")?.setAttribute("open", "");
  return true;
}
