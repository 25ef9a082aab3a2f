import type { FormKind } from "../core/forms/kinds.ts";
import type { Form } from "../core/html/page.ts";
import { parsePage } from "../core/html/parse.ts";
import { readJsonLines } from "./json_lines.ts";

/** A form whose kind is known, and the host that it came from. */
export interface LabelledForm {
  host: string;
  kind: FormKind;
  form: Form;
}

/** Reads JSON Lines of `{host, html, kinds}`, with a kind or null for each form in document order. Skips the nulls. */
export function readLabelledForms(path: string): LabelledForm[] {
  const rows = readJsonLines<{ host: string; html: string; kinds: (FormKind | null)[] }>(path);
  return rows.flatMap(({ host, html, kinds }) =>
    parsePage(html, "http://site.test/").forms.flatMap((form, i) => kinds[i] ? { host, kind: kinds[i], form } : [])
  );
}
