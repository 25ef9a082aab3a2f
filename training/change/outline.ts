// Finds the places in a page where an edit can be made. It does not use the product's own extraction, whose mistakes
// would otherwise become labels.
import { Parser } from "htmlparser2";

/** Offsets into the HTML. */
export interface Range {
  start: number;
  end: number;
}

/** A paragraph, item, row or heading with its tags, and the runs of text in it. */
export interface Passage extends Range {
  name: string;
  texts: Range[];
}

/** A page, and the places in it that can be edited. */
export interface Outline {
  html: string;
  content: Passage[];
  /** The text of links in menus and footers. */
  menuTexts: Range[];
  body: Range;
}

/** Whether a passage outside the page's boilerplate is surely content. `isMarked` tells of a `data-content` around it. */
export type ContentTest = (text: string, isMarked: boolean) => boolean;

interface Open extends Passage {
  inMenu: boolean;
  inBoilerplate: boolean;
  inLink: boolean;
  isMarked: boolean;
}

const PASSAGES = /^(?:p|li|tr|dd|pre|h[1-3]|div)$/;
const MENUS = /^(?:nav|footer)\b|\b(?:menu|footer|sphinxsidebar)$/;
const BOILERPLATE =
  /^(?:aside|header|form|script|style|noscript|select)\b|nav|sidebar|footer|menu|comment|cookie|modal|hidden|none/;

/** Finds a page's content passages, its menu texts and its body. */
export function outlineOf(html: string, isContent: ContentTest): Outline {
  const outline: Outline = { html, content: [], menuTexts: [], body: { start: 0, end: html.length } };
  const open: Open[] = [];
  const parser = new Parser({
    onopentag(name, { id = "", class: classes = "", style = "", "data-content": mark }) {
      const parent = open.at(-1);
      const label = name === "body" || name === "html" ? "" : `${name} ${style} ${id} ${classes}`.trim();
      const isMarked = mark !== undefined || Boolean(parent?.isMarked);
      if (name === "body") outline.body.start = parser.endIndex + 1;
      open.push({
        name,
        start: parser.startIndex,
        end: html.length,
        texts: [],
        inMenu: name !== "main" && name !== "article" && (MENUS.test(label) || Boolean(parent?.inMenu)),
        inBoilerplate: !isMarked && (BOILERPLATE.test(label) || Boolean(parent?.inBoilerplate)),
        inLink: name === "a" || Boolean(parent?.inLink),
        isMarked,
      });
    },
    ontext(text) {
      const parent = open.at(-1);
      const range = { start: parser.startIndex, end: parser.endIndex + 1 };
      if (!parent || !/\w/.test(text)) return;
      if (parent.inMenu && parent.inLink) outline.menuTexts.push(range);
      else if (!parent.inBoilerplate) open.findLast(({ name }) => PASSAGES.test(name))?.texts.push(range);
    },
    onclosetag(name, isImplied) {
      const { start, texts, isMarked } = open.pop()!;
      if (name === "body" && !isImplied) outline.body.end = parser.startIndex;
      const text = texts.map(({ start, end }) => html.slice(start, end)).join(" ").replace(/\s+/g, " ").trim();
      if (text && !isImplied && isContent(text, isMarked)) {
        outline.content.push({ name, start, end: parser.endIndex + 1, texts });
      }
    },
  }, { decodeEntities: false });
  parser.end(html);
  return outline;
}
