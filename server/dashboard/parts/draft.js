// What has been typed into a form, kept in this tab so that it survives a reload and Back.

/** @typedef {Record<string, string | boolean>} Draft */

/** The `user:password@` of a URL, with a scheme or without. */
const LOGIN = /(?<=^|\s|\/\/)[^\s/?#]+@/g;

/**
 * Fills a form with its stored draft, and stores each change until the form is reset. A control with `data-secret` is
 * left out, and one with `data-urls` loses its logins. Returns whether the draft had to leave something out, or
 * undefined if there is none.
 * @param {HTMLFormElement} form
 * @param {string} name
 */
export function keepDraft(form, name) {
  const key = `godwit-draft-${name}`;
  const controls = /** @type {HTMLInputElement[]} */ ([...form.elements]).filter(({ name }) => name);
  const defaults = controls.map(valueOf);

  function store() {
    const changed = controls.filter((control, index) => valueOf(control) !== defaults[index]);
    const values = Object.fromEntries(changed.map((control) => [control.name, storableValueOf(control)]));
    const lacksSecrets = changed.some((control) => values[control.name] !== valueOf(control));
    // A list of seeds may be too long to store, and an older draft must not then come back.
    sessionStorage.removeItem(key);
    if (changed.length) sessionStorage.setItem(key, JSON.stringify({ values, lacksSecrets }));
  }
  form.addEventListener("input", store);
  form.addEventListener("change", store);
  form.addEventListener("reset", () => sessionStorage.removeItem(key));

  /** @type {{ values: Draft, lacksSecrets: boolean } | null} */
  const stored = JSON.parse(sessionStorage.getItem(key) ?? "null");
  for (const control of controls) {
    const value = stored?.values[control.name];
    if (value === undefined) continue;
    Object.assign(control, typeof value === "boolean" ? { checked: value } : { value });
    control.closest("details")?.setAttribute("open", "");
  }
  return stored?.lacksSecrets;
}

/** @param {HTMLInputElement} control */
function valueOf({ type, checked, value }) {
  return type === "checkbox" ? checked : value;
}

/** @param {HTMLInputElement} control */
function storableValueOf(control) {
  if ("secret" in control.dataset) return "";
  return "urls" in control.dataset ? control.value.replace(LOGIN, "") : valueOf(control);
}
