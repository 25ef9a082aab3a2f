import type { Document, Element } from "./document.ts";
import { BLOCK, CODE, HEADING, TABLE_PART } from "./tags.ts";
import { NameCache } from "./name_cache.ts";

/** What an element's markup says about it, from most to least likely to be content. */
export enum Hint {
  /** The page's declared main region. */
  Main,
  None,
  /** Likely boilerplate, but layouts also give such names to wrappers of the content. */
  Doubtful,
  /** A menu, a footer, the readers' comments. */
  Boilerplate,
  /** Not shown, or not shown as text. */
  Hidden,
}

function table(namesByHint: [Hint, string][]): Map<string, Hint> {
  return new Map(namesByHint.flatMap(([hint, names]) => names.split(/\s+/).map((name) => [name, hint] as const)));
}

const TAGS = table([
  [Hint.Main, "main"],
  [Hint.Doubtful, "aside figcaption form header label noscript"],
  [Hint.Boilerplate, "footer menu nav search"],
  [Hint.Hidden, "audio button canvas datalist dialog object rt select svg textarea video"],
]);

const ROLES = table([
  [Hint.Main, "main"],
  [Hint.None, "doc-endnotes doc-footnote note"],
  [Hint.Boilerplate, "alertdialog banner complementary contentinfo dialog menu menubar navigation search toolbar"],
]);

/** Words in a class or an id. */
const WORDS = table([
  [
    Hint.Doubtful,
    `ad ads advert advertisement advertising author banner bio breadcrumb breadcrumbs byline caption consent cookie
     cookies copyright credit credits cta date dateline gallery header masthead menu meta modal more nav navbar
     navigation newsletter overlay pager pagination popular popup promo recommended related share sharing sidebar
     signup skip slideshow social sponsor sponsored subscribe subscription tagline tags timestamp toolbar trending
     widget`,
  ],
  [Hint.Boilerplate, "comment comments disqus footer"],
]);

const WORD = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g;
/** Names that are written as one word, such as `mainmenu` and `navheader`. */
const COMPOUND = /^nav(?:head|foot|link|menu)|(?:footer|menu|sidebar)$/;
const INVISIBLE_CLASS = /(?:^|\s)(?:hidden|sr-only|visually-?hidden|screen-reader-text)(?:\s|$)/;
const INVISIBLE_STYLE = /display\s*:\s*none|visibility\s*:\s*hidden/i;
const PERMALINK_SIGNS = "¶§#";
/** Lengths of text: the least that makes a sentence, and the most that makes a heading or a cell of data. */
const SENTENCE = 40;
const LINE = 120;
/** An element with this share of a page's text wraps the content, whatever its class. */
const WRAPPER_SHARE = 0.7;

/** The hint of each element, by index. */
export function hintsOf(document: Document): Uint8Array {
  const { elements } = document;
  const hints = new Uint8Array(elements.length).fill(Hint.None);
  const reader = new HintReader(document);
  let afterCode = 0;
  for (let i = 1; i < elements.length; i++) {
    const element = elements[i];
    const { name } = element;
    if (element.end === element.start) continue;
    // The classes inside code name its syntax, such as "comment".
    hints[i] = i < afterCode ? TAGS.get(name) ?? Hint.None : reader.hintOf(element);
    if (element.traits & CODE) afterCode = Math.max(afterCode, element.after);
  }
  return hints;
}

function hintOfNames(names: string): Hint {
  let hint = INVISIBLE_CLASS.test(names) ? Hint.Doubtful : Hint.None;
  for (const written of names.match(WORD) ?? []) {
    const word = written.toLowerCase();
    hint = Math.max(hint, WORDS.get(word) ?? (COMPOUND.test(word) ? Hint.Doubtful : Hint.None));
  }
  return hint;
}

/** A site repeats the same class lists many times. */
const classLists = new NameCache(hintOfNames);

class HintReader {
  constructor(private readonly document: Document) {}

  hintOf(element: Element): Hint {
    if (this.#isPermalink(element)) return Hint.Boilerplate;
    const { attributes } = element;
    let declared = TAGS.get(element.name) ?? Hint.None;
    let named = Hint.None;
    for (let i = element.firstAttribute; i < element.afterAttributes; i++) {
      if (attributes.isNamed(i, "class")) {
        named = Math.max(named, attributes.lookUp(i, classLists));
        if (declared === Hint.Doubtful && attributes.valueAt(i).includes("footnote")) declared = Hint.None;
      } else if (attributes.isNamed(i, "id")) {
        if (!this.#opensWithTitle(element)) named = Math.max(named, hintOfNames(attributes.valueAt(i)));
      } else if (attributes.isNamed(i, "role")) declared = ROLES.get(attributes.valueAt(i)) ?? declared;
      else if (attributes.isNamed(i, "style") && INVISIBLE_STYLE.test(attributes.valueAt(i))) return Hint.Hidden;
      else if (attributes.isNamed(i, "hidden") && attributes.valueAt(i) !== "until-found") return Hint.Hidden;
    }
    if (declared === Hint.Main) return declared;
    const hint = Math.max(declared, named);
    return hint === Hint.Doubtful && this.#readsAsContent(element) ? Hint.None : hint;
  }

  #isPermalink({ name, start, end }: Element): boolean {
    return name === "a" && end - start === 1 && PERMALINK_SIGNS.includes(this.document.text[start]);
  }

  /** The id of a titled section is made from its title, as in `more-on-modules`, and tells nothing of its role. */
  #opensWithTitle({ index, after, start }: Element): boolean {
    const { elements } = this.document;
    for (let i = index; i < Math.min(after, index + 6) && elements[i].start === start; i++) {
      if (elements[i].traits & HEADING || elements[i].name === "dt") return true;
    }
    return false;
  }

  /** Whether it is an article, a wrapper, a part of a table of data, words within a sentence, or a mere heading. */
  #readsAsContent(element: Element): boolean {
    const { text, elements } = this.document;
    const length = element.end - element.start;
    if (element.name === "article" || length > WRAPPER_SHARE * text.length) return true;
    if (length > LINE) return false;
    if (element.traits & TABLE_PART) return true;
    if (!(element.traits & BLOCK)) return element.parent!.ownLength >= SENTENCE;
    const heading = element.traits & HEADING ? element : elements[element.index + 1];
    return (heading?.traits & HEADING) !== 0 && heading.start === element.start && heading.end === element.end;
  }
}
