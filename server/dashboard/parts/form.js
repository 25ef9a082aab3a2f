import { fill, h } from "../dom.js";
import { capitalised } from "../format.js";

/** A labelled control. Its name is the API's, so that the server's complaint can be put beside it. */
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

/** `choices` maps values to their labels. */
export function select(name, choices) {
  return h("select", { name }, Object.entries(choices).map(([value, label]) => h("option", { value }, label)));
}

export function checkbox(name, label, checked = false) {
  return h("label.checkbox", h("input", { type: "checkbox", name, checked }), label);
}

export function textLines(name, attributes) {
  return h("textarea", { name, rows: 2, spellcheck: "false", autocapitalize: "off", ...attributes });
}

/** `submit` gets the values: a list for a textarea, a boolean for a checkbox, and nothing for an empty control. */
export function form({ fields, submitLabel, look = "primary", otherButton, submit }) {
  const complaint = h("p.alert", { role: "alert" });
  const submitButton = h(`button.button.${look}`, { type: "submit" }, submitLabel);
  const element = h("form.form", { onsubmit }, fields, complaint, h("div.buttons", submitButton, otherButton));

  async function onsubmit(event) {
    event.preventDefault();
    if (submitButton.ariaBusy) return;
    submitButton.ariaBusy = "true";
    for (const message of [complaint, ...element.querySelectorAll(".fault")]) fill(message);
    for (const control of element.elements) control.ariaInvalid = null;
    try {
      await submit(valuesOf(element));
    } catch (error) {
      const placed = error.faults?.filter((fault) => place(element, fault));
      if (placed?.length) element.querySelector("[aria-invalid]").focus();
      else fill(complaint, error.message);
    }
    submitButton.ariaBusy = null;
  }
  return element;
}

/** Shows a form in a modal dialog, which closes when `submit` has succeeded. */
export function formDialog({ title, text, submit, ...rest }) {
  const close = () => dialog.close();
  const otherButton = h("button.button", { type: "button", onclick: close, autofocus: !rest.fields }, "Cancel");
  const dialog = h(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    h("h2", title),
    text && h("p.muted", text),
    form({ ...rest, otherButton, submit: (values) => submit(values).then(close) }),
  );
  document.body.append(dialog);
  dialog.showModal();
}

function valuesOf(element) {
  const controls = [...element.elements].filter(({ name, value }) => name && value.trim());
  return Object.fromEntries(controls.map(({ name, type, value, checked }) => {
    if (type === "textarea") return [name, value.split("\n").map((line) => line.trim()).filter(Boolean)];
    return [name, type === "checkbox" ? checked : value.trim()];
  }));
}

/** Returns whether the form has the field. */
function place(element, { field, detail }) {
  const [name, index] = field.split(".");
  const control = element.elements.namedItem(name);
  const message = control?.closest(".field")?.querySelector(".fault");
  if (!message) return false;
  const line = valuesOf(element)[name]?.[index];
  fill(message, line ? `${line}: ${detail}` : capitalised(detail));
  control.ariaInvalid = "true";
  control.closest("details")?.setAttribute("open", "");
  return true;
}
