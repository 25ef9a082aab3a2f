import type { Element } from "./document.ts";

/** What an element's own markup says about it, from best to worst. */
export enum Hint {
  Content,
  None,
  /** Its name suggests page furniture, but layouts also give such names to what wraps the content. */
  Doubtful,
  /** Page furniture: a menu, a footer, the readers' comments. */
  Furniture,
  /** Not shown, or not shown as text. */
  Hidden,
}

function hints(namesByHint: [Hint, string][]): Map<string, Hint> {
  return new Map(namesByHint.flatMap(([hint, names]) => names.split(/\s+/).map((name) => [name, hint] as const)));
}

const TAGS = hints([
  [Hint.Content, "article main"],
  [Hint.Doubtful, "aside figcaption form header noscript"],
  [Hint.Furniture, "footer menu nav search"],
  [Hint.Hidden, "audio button canvas datalist dialog label object rt select svg textarea video"],
]);

const ROLES = hints([
  [Hint.Content, "article main"],
  [Hint.Furniture, "alertdialog banner complementary contentinfo dialog menu menubar navigation search toolbar"],
]);

const WORDS = hints([
  [
    Hint.Doubtful,
    `ad ads advert advertisement advertising author banner bio breadcrumb breadcrumbs byline caption consent cookie
     cookies copyright credit credits cta date dateline gallery header headerlink masthead menu meta modal more nav
     navbar navigation newsletter overlay pager pagination popular popup promo recommended related share sharing
     sidebar signup skip slideshow social sponsor sponsored subscribe subscription tags teaser timestamp toolbar
     trending widget`,
  ],
  [Hint.Furniture, "comment comments disqus footer"],
]);

const INVISIBLE_STYLE = /display\s*:\s*none|visibility\s*:\s*hidden/i;
const INVISIBLE_CLASS = /(?:^|\s)(?:hidden|sr-only|visually-?hidden|screen-reader-text)(?:\s|$)/;
const WORD = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g;

/** Judges the elements of one page, on which the same class lists come up many times. */
export class HintReader {
  readonly #byNames = new Map<string, Hint>();

  hintOf(element: Element): Hint {
    const declared = TAGS.get(element.name) ?? Hint.None;
    let hint = Hint.None, role = declared;
    const { attributes } = element;
    for (let i = 0; i < attributes.length; i += 2) {
      const value = attributes[i + 1];
      switch (attributes[i]) {
        case "class":
        case "id":
          hint = Math.max(hint, this.#hintOfNames(value));
          break;
        case "role":
          role = ROLES.get(value) ?? role;
          break;
        case "style":
          if (INVISIBLE_STYLE.test(value)) return Hint.Hidden;
          break;
        case "hidden":
          return Hint.Hidden;
      }
    }
    return role === Hint.Content ? role : Math.max(hint, role);
  }

  #hintOfNames(names: string): Hint {
    let hint = this.#byNames.get(names);
    if (hint !== undefined) return hint;
    hint = INVISIBLE_CLASS.test(names) ? Hint.Doubtful : Hint.None;
    for (const word of names.match(WORD) ?? []) hint = Math.max(hint, WORDS.get(word.toLowerCase()) ?? Hint.None);
    this.#byNames.set(names, hint);
    return hint;
  }
}
