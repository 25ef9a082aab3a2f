import type { Document, Element } from "./document.ts";
import { detached, excerpt, firstWords } from "./excerpts.ts";
import type { Field } from "./page.ts";

const LABEL_LENGTH = 200;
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

  read(control: Element): Field {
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

  #words(start: number, end: number): string {
    return firstWords(this.document.text, start, end, LABEL_LENGTH);
  }
}

function typeOf(control: Element): string {
  return control.name === "input" ? INPUT_TYPES.get(control.keyword("type")) ?? "text" : control.name;
}
