// Finds the posts of a thread, whose replies can be too short to count as prose, or be named as comments.
import { childrenOf, type Document, type Element, outermost, previousSibling, someInside } from "./document.ts";
import { Hint, hintOf } from "./hints.ts";
import { thingsOf, typesOf } from "./json_ld.ts";
import { Mark } from "./marks.ts";
import { BLOCK, CELL, HEADING } from "./tags.ts";

const FORUM_TYPE = /\b(?:DiscussionForumPosting|QAPage)\b/;
/** In a site's name or its generator's. */
const FORUM_NAME = /for(?:um|o\b)|форум|掲示板|论坛|discourse|flarum|vbulletin|xenforo|bb\b/i;
const PROFILE_LINK = /\b(?:members?|memberlist|(?:view)?profiles?|users?|u)(?:\.php|[/?&])/i;
/** How far above the core a post's body may be, and the longest name of a member. */
const BODY_REACH = 3;
const NAME_LENGTH = 40;
/** The longest line over a post, and among how many of a reply's first elements its author is looked for. */
const HEADER_LENGTH = 80;
const REPLY_REACH = 40;

/** The bodies of a thread's posts and their authors' names, or none if the page is no thread. `core` is in one post. */
export function findPosts(document: Document, hints: Uint8Array, core: Element): Element[] {
  const { elements } = document;
  const hasForumName = ancestorsOf(core).some(({ marks }) => (marks & (Mark.forum | Mark.comment)) === Mark.forum);
  const isForum = hasForumName || declaresForum(document);
  // Under an article, comments are no part of the content, though they may have the same markup.
  const takesComments = isForum || ancestorsOf(core).some(({ marks }) => marks & Mark.comment);
  let shown: Uint8Array | undefined;
  const isShown = ({ index }: Element): boolean =>
    (shown ??= shownWith(core, document, hints, takesComments ? Mark.comment : 0))[index] === 1;
  const isReply = (element: Element): boolean =>
    element.marks & Mark.comment ? isForum : (element.marks & Mark.reply) !== 0 && element.index >= core.after &&
      someInside(document, element, isSignature, REPLY_REACH);
  const replies = outermost(document.notable.filter((element) => isReply(element) && isShown(element)));

  let body = core.name === "p" ? core.parent : core;
  for (let up = 0; up < BODY_REACH && body?.parent; up++, body = body.parent) {
    const kind = kindOf(body);
    if (!kind) continue;
    const { name } = body;
    const isAlike = (other: Element): boolean =>
      other.name === name && other.end > other.start && kindOf(other) === kind;
    const alike = elements.filter((other) =>
      isAlike(other) && (name !== "td" || isFirstCell(other) === isFirstCell(body!))
    );
    const bodies = alike.length > 1 ? outermost(alike.filter(isShown)) : [];
    const signatures = bodies.length > 1 ? signaturesOf(bodies, document) : undefined;
    if (signatures) return [...bodies, ...signatures, ...replies];
  }
  return replies;
}

function ancestorsOf(element: Element): Element[] {
  const ancestors = [];
  for (let outer: Element | undefined = element; outer; outer = outer.parent) ancestors.push(outer);
  return ancestors;
}

function declaresForum(document: Document): boolean {
  const itemTypes = document.notable.filter(({ marks }) => marks & Mark.microdata)
    .map((element) => element.attribute("itemtype") ?? "");
  const siteNames = ["generator", "og:site_name"].flatMap((name) => document.meta.get(name) ?? []);
  return [...itemTypes, ...thingsOf(document).flatMap(typesOf)].some((type) => FORUM_TYPE.test(type)) ||
    (siteNames.some((name) => FORUM_NAME.test(name)) && document.meta.get("og:type")?.[0] !== "article");
}

/** For each element, whether no hint lies on the way to it from the core. */
function shownWith(core: Element, document: Document, hints: Uint8Array, ignored: number): Uint8Array {
  const { elements } = document;
  const shown = new Uint8Array(elements.length).fill(1);
  for (let i = 1; i < elements.length; i++) {
    const element = elements[i];
    const hint = element.marks & ignored ? hintOf(element, document, ignored) : hints[i];
    const holdsCore = i <= core.index && element.after > core.index;
    shown[i] = shown[element.parent!.index] & Number(hint <= Hint.None || holdsCore);
  }
  return shown;
}

/** Posts share their first class. Later ones may tell odd posts from even. */
function kindOf(element: Element): string | undefined {
  const { name } = element;
  return /\S+/.exec(element.attribute("class") ?? "")?.[0] ?? (name === "article" || name === "td" ? name : undefined);
}

/** What names each post's author, if all posts do that with the same markup and none is a teaser for another page. */
function signaturesOf(bodies: Element[], document: Document): Element[] | undefined {
  const signsByPost = [];
  for (const [n, body] of bodies.entries()) {
    const others = [bodies[n - 1], bodies[n + 1]].filter(Boolean);
    let post = body;
    while (others.every(({ index }) => index < post.parent!.index || index >= post.parent!.after)) post = post.parent!;
    const inside = document.elements.slice(post.index, post.after);
    const header = post === body ? undefined : previousSibling(document, body);
    const signs = [...inside.filter(isSignature), ...header && isHeader(header, document) ? [header] : []];
    if (!signs.length || inside.some((element) => isHeadline(element, document))) return undefined;
    signsByPost.push(signs);
  }
  const markupOf = (sign: Element): string =>
    `${sign.name} ${kindOf(sign) ?? `${sign.parent!.name} ${kindOf(sign.parent!)}`}`;
  const shared = signsByPost.map((signs) => new Set(signs.map(markupOf))).reduce((a, b) => a.intersection(b));
  if (!shared.size) return undefined;
  return signsByPost.flatMap((signs) => signs.find((sign) => isName(sign, document)) ?? []);
}

function isFirstCell({ index, parent }: Element): boolean {
  return index === parent!.index + 1;
}

/** Where no class names the author, a short line over each post still has a date or a count of posts. */
function isHeader({ traits, start, end }: Element, { text }: Document): boolean {
  return !(traits & HEADING) && end - start <= HEADER_LENGTH && /\p{L}.*\d|\d.*\p{L}/su.test(text.slice(start, end));
}

function isSignature(element: Element): boolean {
  return (element.marks & (Mark.author | Mark.member)) !== 0 || element.name === "time" ||
    (element.name === "a" && PROFILE_LINK.test(element.attribute("href") ?? ""));
}

/** A heading that links to another page. A post's own heading links to its fragment, or to its author. */
function isHeadline(element: Element, document: Document): boolean {
  if (!(element.traits & HEADING) || element.marks & (Mark.author | Mark.member)) return false;
  return childrenOf(document, element).some((link) =>
    link.name === "a" && link.end - link.start > NAME_LENGTH / 2 && !link.attribute("href")?.includes("#")
  );
}

function isName({ name, traits, start, end }: Element, { text }: Document): boolean {
  const length = end - start - (traits & (BLOCK | CELL) ? 1 : 0);
  return name !== "time" && length > 1 && length <= NAME_LENGTH && !text.slice(start, start + length).includes("\n");
}
