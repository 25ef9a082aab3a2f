import type { Document, Element, Span } from "./document.ts";
import { detached, excerpt, firstWords } from "./excerpts.ts";
import type { Field } from "./page.ts";

const LABEL_LENGTH = 200;
/** Longer text beside a control is an explanation, and no label. */
const BESIDE_LENGTH = 60;
const UNLABELLED = new Set(["hidden", "submit", "reset", "button", "image"]);
const INPUT_TYPES = new Map(
  `button checkbox color date datetime-local email file hidden image month number password radio range reset search
   submit tel text time url week`.split(/\s+/).map((type) => [type, type]),
);

/** Whether an element is a form control. */
export function isField({ name }: Element): boolean {
  return name === "input" || name === "select" || name === "textarea" || name === "button";
}

/** Describes the form controls of one document. */
export class FieldReader {
  readonly #labelsById = new Map<string, Element>();
  readonly #labelsAround = new Map<Element, Element>();

  constructor(private readonly document: Document) {
    let wrapper: Element | undefined;
    for (const element of document.elements) {
      if (element.name === "label") {
        const id = element.attribute("for");
        if (!id) wrapper = element;
        else if (!this.#labelsById.has(id)) this.#labelsById.set(id, element);
      } else if (wrapper && isField(element) && typeOf(element) !== "hidden") {
        // A label without `for` belongs to the first control inside it (WHATWG HTML §4.10.4).
        if (element.index < wrapper.after) this.#labelsAround.set(element, wrapper);
        wrapper = undefined;
      }
    }
  }

  /** The controls of one form. One without a label takes the text beside it. */
  readAll(controls: Element[], form: Span): Field[] {
    const fields = controls.map((control) => this.#read(control));
    const shown = fields.flatMap((field, i) => field.type === "hidden" ? [] : { field, control: controls[i] });
    let free = form.start;
    shown.forEach(({ field, control }, i) => {
      const before = this.#lines(free, control.start).at(-1);
      free = control.end;
      if (UNLABELLED.has(field.type)) return;
      const isBox = field.type === "checkbox" || field.type === "radio";
      const after = isBox ? this.#lines(control.end, shown[i + 1]?.control.start ?? form.end)[0] : undefined;
      // The text after a box is that box's, and so not the next control's.
      if (after) free = this.document.text.indexOf(after, free) + after.length;
      const beside = after ?? before ?? "";
      if (beside.length <= BESIDE_LENGTH) field.label ||= beside;
    });
    return fields;
  }

  /** The values that a select sends (WHATWG HTML §4.10.7). A drop-down with none selected has its first. */
  selectedValues(select: Element): string[] {
    const has = (element: Element, name: string): boolean => element.attribute(name) !== undefined;
    const options = this.#optionsOf(select);
    const isEnabled = (option: Element): boolean => !has(option, "disabled") && !has(option.parent!, "disabled");
    const selected = options.filter((option) => has(option, "selected"));
    const isDropDown = !(Number(select.attribute("size")) > 1);
    const single = selected.length || !isDropDown ? selected.slice(-1) : options.filter(isEnabled).slice(0, 1);
    return (has(select, "multiple") ? selected : single).filter(isEnabled).map((option) =>
      this.#readOption(option).value
    );
  }

  #read(control: Element): Field {
    const field: Field = {
      name: detached(control.attribute("name") ?? ""),
      type: typeOf(control),
      label: this.#labelOf(control),
      value: detached(control.attribute("value") ?? ""),
    };
    if (control.name === "textarea") field.value = this.document.text.slice(control.start, control.end).trim();
    if (control.name === "select") {
      const options = this.#optionsOf(control);
      field.options = options.map((option) => this.#readOption(option));
      const selected = options.findLastIndex((option) => option.attribute("selected") !== undefined);
      field.value = field.options[Math.max(selected, 0)]?.value ?? "";
    }
    return field;
  }

  #labelOf(control: Element): string {
    const label = this.#labelsById.get(control.attribute("id") ?? "") ?? this.#labelsAround.get(control);
    return (control.name === "button" && this.#words(control.start, control.end)) ||
      (label && this.#labelText(label, control)) ||
      excerpt(control.attribute("aria-label") || control.attribute("alt"), LABEL_LENGTH);
  }

  /** A label's text, less that of the control inside it. */
  #labelText(label: Element, control: Element): string {
    if (control.index < label.index || control.index >= label.after) return this.#words(label.start, label.end);
    return `${this.#words(label.start, control.start)} ${this.#words(control.end, label.end)}`.trim();
  }

  #optionsOf(select: Element): Element[] {
    const options = [];
    const { elements } = this.document;
    for (let i = select.index + 1; i < select.after && elements[i].name !== "select"; i++) {
      if (elements[i].name === "option") options.push(elements[i]);
    }
    return options;
  }

  #readOption(option: Element): { value: string; label: string } {
    const text = this.#words(option.start, option.end);
    return {
      value: detached(option.attribute("value") ?? text),
      label: excerpt(option.attribute("label"), LABEL_LENGTH) || text,
    };
  }

  /** The lines and table cells with words in a short range of the text, without the colon or star that ends a label. */
  #lines(start: number, end: number): string[] {
    if (end <= start || end - start > 10 * LABEL_LENGTH) return [];
    return this.document.text.slice(start, end).split(/[\n\t]/).map((line) => line.replace(/[\s:：*]+$/, "").trim())
      .filter((line) => /[\p{L}\p{N}]/u.test(line));
  }

  #words(start: number, end: number): string {
    return firstWords(this.document.text, start, end, LABEL_LENGTH);
  }
}

function typeOf(control: Element): string {
  return control.name === "input" ? INPUT_TYPES.get(control.keyword("type")) ?? "text" : control.name;
}
