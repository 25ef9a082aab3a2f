import { isInput } from "../../core/forms/controls.ts";
import type { FoundForm } from "../../core/forms/found_form.ts";
import type { Field, Form } from "../../core/html/page.ts";
import type { RelevanceModel } from "../contracts.ts";
import { classifyForm } from "./classify.ts";

/** A page with more search forms than this is a listing, not the way into that many databases. */
const MAX_FORMS = 16;

/** A page's searchable forms, at most 16. With a relevance model, a database form's own text is scored too. */
export function foundFormsOf(forms: Form[], relevanceModel?: RelevanceModel): FoundForm[] {
  return forms.values().flatMap((form): FoundForm[] => {
    const { action, method, fields } = form;
    const { kind, searchable } = classifyForm(form);
    if (kind !== "search" || !fields.some(isInput)) return [];
    const type = isSearchBox(fields) ? "search-box" : "database";
    const verdict = type === "database" &&
      relevanceModel?.classify({ url: action, title: "", description: "", text: textOf(form) });
    return [{ action, method, fields, searchable, type, scores: verdict ? verdict.scores : [] }];
  }).take(MAX_FORMS).toArray();
}

/** One line to type in, and at most one choice, such as where to search. */
function isSearchBox(fields: Field[]): boolean {
  const inputs = fields.filter(isInput);
  const choices = inputs.filter(({ type }) => type === "select" || type === "radio" || type === "checkbox");
  return inputs.length - choices.length === 1 && new Set(choices.map(({ name }) => name)).size <= 1;
}

function textOf({ clues, fields }: Form): string {
  const labels = fields.flatMap(({ label, options = [] }) => [label, ...options.map(({ label }) => label)]);
  return [clues.text, ...labels].join("\n");
}
