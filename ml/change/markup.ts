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

/** A part of a page other than its text. */
export type Aspect = keyof typeof ASPECTS;

/** How often each item occurs, under each aspect. */
export type Markup = Record<Aspect, Map<string, number>>;

/** The items of one aspect that only one version has. */
export interface MarkupChange {
  aspect: Aspect;
  removed: string[];
  added: string[];
  /** Of the distinct items in both versions. */
  share: number;
}

type AddItem = (aspect: Aspect, item: string | undefined) => void;

const ASPECT_NAMES = Object.keys(ASPECTS) as Aspect[];
const STYLING_TAGS = new Set(["b", "big", "center", "em", "font", "i", "mark", "small", "span", "strong", "u"]);
const STYLING_ATTRIBUTES = new Set(["align", "bgcolor", "color", "face", "height", "style", "width"]);

/** Counts a page's items. Comments, data attributes, nonces and field values differ at every visit, so are left out. */
export function markupOf(document: Document, url: string): Markup {
  const markup = Object.fromEntries(ASPECT_NAMES.map((aspect) => [aspect, new Map()])) as Markup;
  const add: AddItem = (aspect, item) => {
    if (item) markup[aspect].set(item, (markup[aspect].get(item) ?? 0) + 1);
  };
  for (const element of document.elements) {
    addElement(element, document, add);
    addAttributes(element, add);
  }
  const base = baseUrlOf(document, url);
  const resolved = (href: string): string => targetOf(href, base) ?? href;
  markup.link = new Map(markup.link.keys().map((href) => [resolved(href), 1]));
  return markup;
}

/** The change in each aspect that has one. */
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

function addElement(element: Element, { code }: Document, add: AddItem): void {
  const { name } = element;
  switch (name) {
    case "script":
    case "style":
      return add(name, element.attribute("src") ?? code.get(element)?.replace(/\s{2,}|[^\S ]/g, " ").trim());
    case "link":
      if (element.hasWord("rel", "canonical")) add("directive", `canonical ${element.attribute("href")}`);
      return add("style", element.hasWord("rel", "stylesheet") ? element.attribute("href") : undefined);
    case "meta":
      return addMeta(element, add);
    case "a":
    case "area":
      add("link", element.attribute("href"));
      break;
    case "frame":
    case "iframe":
      add("link", element.attribute("src"));
      break;
    case "img":
      add("image", element.attribute("src"));
      break;
    case "form":
      add("form", `${element.keyword("method") || "get"} ${element.attribute("action") ?? ""}`.trim());
      break;
    case "input":
    case "select":
    case "textarea":
      add("form", `field ${element.attribute("name") ?? element.keyword("type")}`);
  }
  if (STYLING_TAGS.has(name)) add("style", `<${name}>`);
  else if (element.parent) add("element", `<${name}> in <${containerOf(element)}>`);
}

/** Putting a link in bold does not move it. */
function containerOf({ parent }: Element): string {
  const { name } = STYLING_TAGS.has(parent!.name) ? parent!.parent! : parent!;
  return name === "html" ? "body" : name;
}

function addMeta(element: Element, add: AddItem): void {
  const name = element.keyword("name") || element.keyword("http-equiv");
  const content = element.attribute("content") ?? "";
  if (name === "description") add("description", content.replace(/\s+/g, " ").trim());
  else if (name === "robots" || name === "godwit" || name === "refresh") add("directive", `${name} ${content}`);
}

function addAttributes({ attributes, firstAttribute, afterAttributes }: Element, add: AddItem): void {
  for (let i = firstAttribute; i < afterAttributes; i++) {
    const name = attributes.nameAt(i);
    const value = attributes.valueAt(i);
    if (name === "class") value.match(/\S+/g)?.forEach((word) => add("class", word));
    else if (STYLING_ATTRIBUTES.has(name)) add("style", `${name}="${value}"`);
    else if (name.startsWith("on")) add("script", `${name}="${value}"`);
  }
}
