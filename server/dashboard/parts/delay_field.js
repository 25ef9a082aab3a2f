import { fill, h } from "../dom.js";
// @ts-types="../../../core/config/read_quantity.js"
import { readQuantity, SECONDS } from "../read_quantity.js";
import { field } from "./form.js";

/** From this many seconds, a delay is more likely a slip than a wish. */
const LONG_SECONDS = 10;
const UNITS = /** @type {const} */ (["day", "hour", "minute", "second"]);

/**
 * The field for the delay between requests. It shows the unit of a bare number, and says what a long delay means.
 * @param {string} [value]
 */
export function delayField(value) {
  const input = h("input", { name: "delay", value, placeholder: "0.5", autocomplete: "off" });
  const unit = h("span.unit", { "aria-hidden": "true" }, "seconds");
  const meaning = h("p.caution", { role: "status" });
  const element = field("Delay on a host", input, "In seconds, or with a unit: 500ms, 2min.");
  input.after(unit, meaning);

  function update() {
    const typed = input.value.trim();
    const seconds = readQuantity(typed, { units: SECONDS });
    unit.hidden = /\p{L}/u.test(typed);
    const advice = unit.hidden || seconds < 100 ? "" : ` For milliseconds, type ${typed}ms.`;
    fill(meaning, seconds >= LONG_SECONDS && `${meaningOf(seconds)}${advice}`);
  }
  input.addEventListener("input", update);
  // A form's draft and its reset change the value without an `input` event.
  queueMicrotask(() => {
    input.form?.addEventListener("reset", () => setTimeout(update));
    update();
  });
  return element;
}

/** @param {number} seconds */
function meaningOf(seconds) {
  return `One request every ${inWords(seconds)}, so 100 pages of a host take ${inWords(100 * seconds)}.`;
}

/** @param {number} seconds */
function inWords(seconds) {
  const unit = UNITS.find((name) => seconds >= SECONDS[name]) ?? "second";
  return (seconds / SECONDS[unit]).toLocaleString("en", {
    style: "unit",
    unit,
    unitDisplay: "long",
    maximumFractionDigits: 1,
  });
}
