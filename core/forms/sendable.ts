import type { Submission } from "../html/page.ts";
import type { FoundForm } from "./found_form.ts";
import { arranges, isSensitive, keywordBoxesOf, type Menu, menusOf } from "./inputs.ts";

/** A form is sent only if the classifier gives it this probability of being a search. */
export const SURE_SEARCH = 0.8;

/** A form that is safe to send, and the inputs that a query may fill in. */
export interface SendableForm extends FoundForm {
  submission: Submission;
  /** The names of the boxes for words, the likeliest first. */
  boxes: string[];
  /** Those that may change the set of results. */
  menus: Menu[];
}

/** The form as queries use it, or why it is never sent. */
export function sendable(form: FoundForm): SendableForm | string {
  const { method, fields, submission, searchable } = form;
  if (!submission) return method === "get" ? "it is not known to be sent by a plain GET request" : "it is no GET form";
  if (fields.some(isSensitive)) return "it has a password, file or e-mail field";
  // A search has no use for several lines, but a message or a console for SQL has.
  if (fields.some(({ type }) => type === "textarea")) return "it has a box for long text";
  if (searchable < SURE_SEARCH) return "it is not surely a search";
  const enabled = fields.filter((_, i) => submission.values[i]);
  const boxes = keywordBoxesOf(enabled).map(({ name }) => name);
  const menus = menusOf(enabled).filter((menu) => !arranges(menu));
  return boxes.length || menus.length ? { ...form, submission, boxes, menus } : "it has no box for words and no menu";
}
