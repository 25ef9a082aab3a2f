import { declaresDate } from "./content_parts.ts";
import { childrenOf, type Document, type Element } from "./document.ts";
import { formsOf } from "./formula_forms.ts";
import { headlineOf } from "./headline.ts";
import { Hint, hintOf, hintsOf } from "./hints.ts";
import { Mark } from "./marks.ts";
import { findOffer } from "./offer.ts";
import { findPosts } from "./posts.ts";
import { Selection } from "./selection.ts";
import { CODE, FORMULA, HEADING } from "./tags.ts";
import { measureText, type TextMeasures } from "./text_measures.ts";

/** The factor on an element's prose density, for each ancestor with a given hint. */
const HINT_WEIGHTS = {
  [Hint.Main]: 1.5,
  [Hint.None]: 1,
  [Hint.Doubtful]: 0.5,
  [Hint.Boilerplate]: 0.1,
  [Hint.Hidden]: 0.01,
};
/** Boilerplate with less text than this cannot be a misnamed wrapper of the content. */
const MIN_WRAPPER_LENGTH = 500;
/** Clutter is link text and this share of boilerplate. */
const BOILERPLATE_COST = 0.3;
/** A wider element is taken if it adds at most this much clutter per prose, or this share of prose net of clutter. */
const MAX_CLUTTER_RATIO = 0.2;
const MIN_PROSE_GAIN = 0.15;
/** Less prose than this is no article. */
const MIN_ARTICLE_PROSE = 300;
const PARAGRAPH = 60;
/** A block with this share of link text is a list of links. Such lists are content where they are much of it. */
const LINK_LIST_SHARE = 0.6;
const INDEX_SHARE = 0.35;
/** A page without a date that has this many pieces of code is a manual. */
const MANUAL_CODES = 3;
const LINK_LISTS = new Set(["div", "dl", "ol", "p", "section", "ul"]);
const ROWS = new Set(["tbody", "tfoot", "thead", "tr"]);
const ITEMS = new Set(["dd", "li", "td", "th"]);

interface Page extends TextMeasures {
  document: Document;
  hints: Uint8Array;
}

/** Where the rules put a page's main content. */
export interface ContentRegion extends Page {
  /** The element that is densest in prose, and the one around it that holds the content. */
  core: Element;
  root: Element;
  selection: Selection;
  /** Whether the content is one text, and not an index, a thread, a technical manual or whatever the page shows. */
  isArticle: boolean;
}

/** An element around the core, and the amounts of text that choosing it would give. */
interface Candidate {
  element: Element;
  length: number;
  links: number;
  prose: number;
  boilerplate: number;
}

/** Finds the region of the main content, as docs/extraction.md describes. It is empty only if the page has no text. */
export function findContentRegion(document: Document): ContentRegion {
  const hints = hintsOf(document);
  const page = { document, hints, ...measureText(document, hints) };
  const core = findCore(page);
  const chosen = widen(candidatesAround(core, page), page);
  const keepsLinks = chosen.links >= INDEX_SHARE * chosen.length;
  const isUnwanted = (element: Element): boolean =>
    (element.index > core.index || element.after <= core.index) &&
    (hints[element.index] > Hint.None || (!keepsLinks && isLinkList(element, page)));
  const selection = new Selection(document)
    .add(chosen.element, (element) => isUnwanted(element) || isHeadingOfUnwanted(element, isUnwanted, document));

  const posts = findPosts(document, hints, core);
  for (const post of posts) selection.add(post, (element) => hintOf(element, document, Mark.comment) > Hint.None);
  const headline = posts.length ? headlineOf(document, core.start) : undefined;
  for (const part of [...headline ? [headline] : [], ...findOffer(document, hints)]) {
    selection.add(part, ({ index, marks }) => hints[index] > (marks & Mark.price ? Hint.Doubtful : Hint.None));
    part.marks |= Mark.content;
  }
  if (selection.hasText()) {
    return {
      ...page,
      core,
      root: chosen.element,
      selection,
      isArticle: !keepsLinks && posts.length === 0 && !isTechnicalManual(chosen.element, document),
    };
  }
  const [root] = document.elements;
  if (!selection.add(root, ({ index }) => hints[index] === Hint.Hidden).hasText()) selection.add(root, () => false);
  return { ...page, core, root, selection, isArticle: false };
}

/** All of a page as its content, but for what no browser shows beside it: `noscript`, and a formula's second form. */
export function wholeRegion(document: Document): ContentRegion {
  const { elements, notable } = document;
  const hints = new Uint8Array(elements.length).fill(Hint.None);
  const drawings = new Set(
    notable.filter(({ traits }) => traits & FORMULA).flatMap((formula) => formsOf(formula, document).drawings),
  );
  const [root] = elements;
  const selection = new Selection(document).add(root, (inner) => inner.name === "noscript" || drawings.has(inner));
  return { document, hints, ...measureText(document, hints), core: root, root, selection, isArticle: false };
}

function isTechnicalManual({ index, after }: Element, document: Document): boolean {
  let codes = 0;
  for (let i = index; i < after && codes < MANUAL_CODES; i++) if (document.elements[i].traits & CODE) codes++;
  return codes === MANUAL_CODES && !declaresDate(document);
}

/** The element that most surely lies in the content: the densest in prose, allowing for hints around it. */
function findCore({ document: { elements }, hints, density }: Page): Element {
  const weights = new Float32Array(elements.length).fill(1);
  let best = 0;
  for (let i = 1; i < elements.length; i++) {
    const { parent, start, end } = elements[i];
    const isShortBoilerplate = hints[i] > Hint.None && end - start < MIN_WRAPPER_LENGTH;
    weights[i] = isShortBoilerplate ? 0 : weights[parent!.index] * HINT_WEIGHTS[hints[i] as Hint];
    if (weights[i] * density[i] > weights[best] * density[best]) best = i;
  }
  return elements[best];
}

/** The core and its ancestors, up to the declared main region or else the root. Rows come only with their table. */
function candidatesAround(core: Element, { hints, length, links, prose, boilerplate }: Page): Candidate[] {
  const candidates = [];
  // What lies in an ancestor with a bad hint is missing from the measures of those above it.
  let missing = { length: 0, links: 0, prose: 0, boilerplate: 0 };
  for (let element: Element | undefined = core; element; element = element.parent) {
    const i = element.index;
    const amounts = {
      length: length[i] + missing.length,
      links: links[i] + missing.links,
      prose: prose[i] + missing.prose,
      boilerplate: boilerplate[i] + missing.boilerplate,
    };
    if (!ROWS.has(element.name)) candidates.push({ element, ...amounts });
    if (hints[i] === Hint.Main) break;
    if (hints[i] === Hint.None) continue;
    missing = {
      ...amounts,
      boilerplate: amounts.boilerplate - (hints[i] === Hint.Hidden ? 0 : element.end - element.start),
    };
  }
  return candidates;
}

/**
 * Widens the core past a lone paragraph and wherever that gains prose. An index, which has no article, is taken whole.
 */
function widen(candidates: Candidate[], page: Page): Candidate {
  let chosen = candidates[0];
  for (const wider of candidates.slice(1)) {
    const prose = wider.prose - chosen.prose;
    const links = wider.links - chosen.links;
    const clutter = links + BOILERPLATE_COST * (wider.boilerplate - chosen.boilerplate);
    const continues = chosen.element.name === "p" ||
      (chosen.element.parent === wider.element && prose > links / 2 && continuesInSibling(chosen.element, page));
    if (continues || clutter <= MAX_CLUTTER_RATIO * prose || prose - clutter > MIN_PROSE_GAIN * chosen.prose) {
      chosen = wider;
    }
  }
  const whole = candidates.at(-1)!;
  const isDeclared = page.hints[whole.element.index] === Hint.Main;
  const isIndex = (isDeclared || chosen.prose < MIN_ARTICLE_PROSE) && whole.links > chosen.prose;
  return isIndex || chosen.prose < PARAGRAPH ? whole : chosen;
}

/** Whether the text runs on beside `element`, in a paragraph or in another element of the same kind. */
function continuesInSibling(element: Element, { document, hints, prose }: Page): boolean {
  const kind = element.attribute("class");
  return childrenOf(document, element.parent!).some((sibling) =>
    sibling !== element && hints[sibling.index] === Hint.None && prose[sibling.index] >= PARAGRAPH &&
    (sibling.name === "p" || (sibling.name === element.name && sibling.attribute("class") === kind))
  );
}

function isLinkList({ index, name, marks, parent }: Element, { length, links }: Page): boolean {
  if (
    (marks | parent!.marks) & Mark.content || links[index] <= LINK_LIST_SHARE * length[index] || !LINK_LISTS.has(name)
  ) return false;
  // An item of a list or a table is kept or dropped with the whole.
  return !ITEMS.has(parent!.name);
}

/** Whether `element` is the heading of nothing but an unwanted block, as "Related stories" is. */
function isHeadingOfUnwanted(
  element: Element,
  isUnwanted: (element: Element) => boolean,
  { elements }: Document,
): boolean {
  if (!(element.traits & HEADING)) return false;
  const parent = element.parent!;
  const next = elements[element.after];
  if (element.name === "h1" || next?.parent !== parent || next.start > element.end || !isUnwanted(next)) return false;
  return next.end === parent.end ||
    (elements[next.after]?.name === element.name && elements[next.after].start === next.end);
}
