import type { Document, Element } from "../../core/html/document.ts";
import { baseUrlOf, targetOf } from "../../core/html/urls.ts";

/** The parts of a page other than its text, and the kind of change that each stands for. */
export const ASPECTS = {
  description: "content",
  image: "content",
  link: "structure",
  element: "structure",
  directive: "structure",
  style: "cosmetic",
  class: "cosmetic",
  script: "behaviour",
  form: "behaviour",
} as const;

export type Aspect = keyof typeof ASPECTS;

/** How often each item occurs, under each aspect. */
export type Markup = Record<Aspect, Map<string, number>>;

export interface MarkupChange {
  aspect: Aspect;
  removed: string[];
  added: string[];
  /** Of the distinct items in both versions. */
  share: number;
}

type Note = (aspect: Aspect, item: string | undefined) => void;

const ASPECT_NAMES = Object.keys(ASPECTS) as Aspect[];
const STYLING_TAGS = new Set(["b", "big", "center", "em", "font", "i", "mark", "small", "span", "strong", "u"]);
const STYLING_ATTRIBUTES = new Set(["align", "bgcolor", "color", "face", "height", "style", "width"]);

/** Comments, data attributes, nonces and the values of fields are left out: they differ at every visit. */
export function markupOf(document: Document, url: string): Markup {
  const markup = Object.fromEntries(ASPECT_NAMES.map((aspect) => [aspect, new Map()])) as Markup;
  const note: Note = (aspect, item) => {
    if (item) markup[aspect].set(item, (markup[aspect].get(item) ?? 0) + 1);
  };
  for (const element of document.elements) {
    noteElement(element, document, note);
    noteAttributes(element, note);
  }
  const base = baseUrlOf(document, url);
  const resolved = (href: string): string => targetOf(href, base) ?? href;
  markup.link = new Map(markup.link.keys().map((href) => [resolved(href), 1]));
  return markup;
}

export function markupChanges(before: Markup, after: Markup): MarkupChange[] {
  return ASPECT_NAMES.flatMap((aspect) => {
    const [old, now] = [before[aspect], after[aspect]];
    const removed = surplus(old, now);
    const added = surplus(now, old);
    const changed = removed.length + added.length;
    return changed ? [{ aspect, removed, added, share: changed / (old.size + now.size) }] : [];
  });
}

function surplus(these: Map<string, number>, those: Map<string, number>): string[] {
  return [...these.keys().filter((item) => these.get(item)! > (those.get(item) ?? 0))];
}

function noteElement(element: Element, { code }: Document, note: Note): void {
  const { name } = element;
  switch (name) {
    case "script":
    case "style":
      return note(name, element.attribute("src") ?? code.get(element)?.replace(/\s{2,}|[^\S ]/g, " ").trim());
    case "link":
      if (element.hasWord("rel", "canonical")) note("directive", `canonical ${element.attribute("href")}`);
      return note("style", element.hasWord("rel", "stylesheet") ? element.attribute("href") : undefined);
    case "meta":
      return noteMeta(element, note);
    case "a":
    case "area":
      note("link", element.attribute("href"));
      break;
    case "frame":
    case "iframe":
      note("link", element.attribute("src"));
      break;
    case "img":
      note("image", element.attribute("src"));
      break;
    case "form":
      note("form", `${element.keyword("method") || "get"} ${element.attribute("action") ?? ""}`.trim());
      break;
    case "input":
    case "select":
    case "textarea":
      note("form", `field ${element.attribute("name") ?? element.keyword("type")}`);
  }
  if (STYLING_TAGS.has(name)) note("style", `<${name}>`);
  else if (element.parent) note("element", `<${name}> in <${holderOf(element)}>`);
}

/** Putting a link in bold does not move it. */
function holderOf({ parent }: Element): string {
  const { name } = STYLING_TAGS.has(parent!.name) ? parent!.parent! : parent!;
  return name === "html" ? "body" : name;
}

function noteMeta(element: Element, note: Note): void {
  const name = element.keyword("name") || element.keyword("http-equiv");
  const content = element.attribute("content") ?? "";
  if (name === "description") note("description", content.replace(/\s+/g, " ").trim());
  else if (name === "robots" || name === "godwit" || name === "refresh") note("directive", `${name} ${content}`);
}

function noteAttributes({ attributes, firstAttribute, afterAttributes }: Element, note: Note): void {
  for (let i = firstAttribute; i < afterAttributes; i++) {
    const name = attributes.nameAt(i);
    const value = attributes.valueAt(i);
    if (name === "class") value.match(/\S+/g)?.forEach((word) => note("class", word));
    else if (STYLING_ATTRIBUTES.has(name)) note("style", `${name}="${value}"`);
    else if (name.startsWith("on")) note("script", `${name}="${value}"`);
  }
}
