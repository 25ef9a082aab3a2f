// What a form's inputs are for, as far as their markup tells.
import type { Field } from "../html/page.ts";
import { isInput } from "./controls.ts";

/** A select, or the radio buttons or check boxes that share a name. */
export interface Menu {
  name: string;
  label: string;
  choices: { value: string; label: string }[];
}

const ARRANGING = new RegExp(
  [
    "\\b(?:sort\\w*|order ?by|dir(?:ection)?|view|display|layout|limit|rows|num|rpp|ipp|page|(?:per|pro|par|por) ?page)\\b",
    "page ?(?:size|length)|per ?(?:page|pagina)|hits ?per|max ?(?:hits|results)|pro seite|por p[aá]gina|sortuj",
    "\\b(?:trier|tri|ordenar|ordina|reihenfolge|ansicht)\\b|сортир|並び|表示件数|排序|每页|정렬",
  ].join("|"),
);
/** An order may also be one of animals, so its choices decide. */
const ORDERS = /\b(?:asc|desc|(?:a|de)scending|newest|oldest|latest|relevance|a ?(?:to )?z)\b/;
const MATCHING = /\b(?:(?:all|any)(?: of)?(?: the| these)? (?:words|terms)|exact (?:phrase|match)|whole words)\b/;
const PLACES =
  /\b(?:(?:this|entire|whole) (?:site|forum|topic|section|blog)|web|google|all fields|title only|titles only|full ?text)\b/;
const PLACE_NAMES = /\b(?:scope|where|search ?in|site ?search|domains?|fields?|index|mode|op|operator|match)\b/;
const KEYWORDS = /\b(?:q|s|k|kw|query\w*|search\w*|key ?words?|terms?|text|words?|find|suche?\w*|recherche|busca\w*)\b/;
const EMAIL = /\be ?mail\b|\bcourriel\b|\bcorreo\b|メールアドレス|邮箱/;

/** A form's menus of two or more choices. */
export function menusOf(fields: Field[]): Menu[] {
  const choosers = fields.filter(({ name, type }) => name && isChoice(type));
  return [...Map.groupBy(choosers, ({ name }) => name)].map(([name, group]) => ({
    name,
    label: group[0].options ? group[0].label : "",
    choices: group.flatMap(({ options, value, label }) => options ?? [{ value, label }]),
  })).filter(({ choices }) => choices.length > 1);
}

/** Whether a menu says that it sorts the results, lays them out, or sets how many a page has. */
export function arranges({ name, label, choices }: Menu): boolean {
  if (ARRANGING.test(wordsIn(name, label))) return true;
  const texts = choices.map(({ value, label }) => wordsIn(label || value).trim()).filter(Boolean);
  const isPageSize = (text: string): boolean => /^\d{1,2}[05]\b/.test(text) || ARRANGING.test(text);
  return texts.filter((text) => ORDERS.test(text)).length > 1 || (texts.length > 1 && texts.every(isPageSize));
}

/** Whether a menu chooses among records, and not how they are shown, how words match or where they are looked for. */
export function selects(menu: Menu): boolean {
  const choices = menu.choices.map(({ label }) => wordsIn(label));
  return !arranges(menu) && !PLACE_NAMES.test(wordsIn(menu.name)) &&
    !choices.some((text) => MATCHING.test(text) || PLACES.test(text));
}

/** The inputs that take typed text. */
export function typedInputsOf(fields: Field[]): Field[] {
  return fields.filter((field) => isInput(field) && !isChoice(field.type));
}

/** The boxes that may take any words, the likeliest first. */
export function keywordBoxesOf(fields: Field[]): Field[] {
  const rank = ({ type, name, label }: Field): number =>
    Number(type === "search") + Number(KEYWORDS.test(wordsIn(name, label)));
  return fields.filter(({ name, type }) => name && (type === "text" || type === "search"))
    .sort((a, b) => rank(b) - rank(a));
}

/** Whether a field takes a password, a file or an e-mail address, whatever its type says. */
export function isSensitive({ type, name, label }: Field): boolean {
  if (type === "password" || type === "file" || type === "email") return true;
  return type === "text" && (EMAIL.test(wordsIn(name, label)) || /\bpass(?:word|wd)?\b/.test(wordsIn(name)));
}

function isChoice(type: string): boolean {
  return type === "select" || type === "radio" || type === "checkbox";
}

/** `sortBy` and `sort_by` both give `sort by`. */
function wordsIn(...texts: string[]): string {
  return texts.join(" ").replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ");
}
