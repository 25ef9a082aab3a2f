import type { FoundForm } from "../../core/forms/found_form.ts";
import { menusOf, selects, typedInputsOf } from "../../core/forms/inputs.ts";
import type { Field, Form } from "../../core/html/page.ts";
import type { RelevanceModel } from "../contracts.ts";
import { classifyForm } from "./classify.ts";

/** A page with more search forms than this is a listing, not the way into that many databases. */
const MAX_FORMS = 16;

/** A page's searchable forms, at most 16. With a relevance model, a database form's own text is scored too. */
export function foundFormsOf(forms: Form[], relevanceModel?: RelevanceModel): FoundForm[] {
  return forms.values().flatMap((form): FoundForm[] => {
    const { action, method, fields, submission } = form;
    const { kind, searchable } = classifyForm(form);
    const type = kind === "search" && typeOf(fields);
    if (!type) return [];
    const verdict = type === "database" &&
      relevanceModel?.classify({ url: action, title: "", description: "", text: textOf(form) });
    return [{ action, method, fields, submission, searchable, type, scores: verdict ? verdict.scores : [] }];
  }).take(MAX_FORMS).toArray();
}

/** A search box has one line to type in, and no menu that chooses among records. A form with neither is no search. */
function typeOf(fields: Field[]): FoundForm["type"] | undefined {
  const typed = typedInputsOf(fields).length;
  if (typed > 1 || menusOf(fields).some(selects)) return "database";
  return typed ? "search-box" : undefined;
}

function textOf({ clues, fields }: Form): string {
  const labels = fields.flatMap(({ label, options = [] }) => [label, ...options.map(({ label }) => label)]);
  return [clues.text, ...labels].join("\n");
}
