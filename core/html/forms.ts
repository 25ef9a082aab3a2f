import type { Document, Element, Span } from "./document.ts";
import { detached, excerpt, firstWords } from "./excerpts.ts";
import { FieldReader, isField } from "./fields.ts";
import type { Form } from "./page.ts";
import { type FormParts, readSubmission } from "./submission.ts";
import { targetOf } from "./urls.ts";

const CLUE_LENGTH = 2000;
const FORM_NAMES = ["id", "name", "class", "role"];
const FIELD_NAMES = ["id", "class", "title", "placeholder"];

/** Every form, in document order. `encoding` is the name of the page's. */
export function readForms(document: Document, url: string, base: string, encoding: string): Form[] {
  if (document.forms.length === 0) return [];
  const reader = new FieldReader(document);
  return partsOfForms(document, reader, url, base).map((parts, index) => {
    const { form, controls, fields } = parts;
    const span = document.forms[index];
    const action = form.url("action")?.trim() ?? "";
    const method = form.keyword("method");
    return {
      action: parts.action,
      method: method === "post" ? "post" : method === "dialog" ? "dialog" : "get",
      fields,
      submission: readSubmission(parts, { reader, base, encoding }),
      clues: {
        action: detached(action.slice(0, CLUE_LENGTH)),
        formNames: namesOf([form], FORM_NAMES),
        fieldNames: namesOf(controls, FIELD_NAMES),
        text: firstWords(document.text, span.start, span.end, CLUE_LENGTH),
        linkText: linkTextOf(document, span),
      },
    };
  });
}

/** Each form with its controls, in document order. */
export function partsOfForms(document: Document, reader: FieldReader, url: string, base: string): FormParts[] {
  return Array.from(controlsByForm(document), ([span, controls]) => {
    const form = document.elements[span.index];
    const href = form.url("action")?.trim();
    // An empty action means the page itself, whatever the base (WHATWG HTML §4.10.22.3).
    const action = href ? targetOf(href, base) ?? URL.parse(detached(href), base)?.href ?? url : url;
    return { form, controls, fields: reader.readAll(controls, span), action };
  });
}

/** A control belongs to the form that its `form` attribute names, or else to the one around it (§4.10.18.3). */
function controlsByForm({ elements, forms }: Document): Map<Span, Element[]> {
  const controls = new Map(forms.map((form) => [form, [] as Element[]]));
  const byId = new Map(forms.toReversed().map((form) => [elements[form.index].attribute("id"), form]));
  let next = 0;
  for (const element of elements) {
    if (element.index === forms[next]?.index) next++;
    if (!isField(element)) continue;
    const id = element.attribute("form");
    const last = forms[next - 1];
    const inLast = last && element.index < Math.max(last.after, elements[last.index].after);
    const owner = id === undefined ? inLast && last : byId.get(id);
    if (owner) controls.get(owner)!.push(element);
  }
  return controls;
}

function namesOf(elements: Element[], attributes: string[]): string {
  return excerpt(
    elements.flatMap((element) => attributes.map((name) => element.attribute(name))).join(" "),
    CLUE_LENGTH,
  );
}

function linkTextOf({ elements, text }: Document, form: Span): string {
  const links = elements.slice(form.index, form.after).filter((element) => element.name === "a");
  return excerpt(links.map(({ start, end }) => firstWords(text, start, end, 100)).join(" "), CLUE_LENGTH);
}
