// Judges from a page's HTML whether its scripts would add to it. No browser code is loaded for that.
import type { ParsedPage } from "../html/page.ts";
import { toByteString } from "../text/decode.ts";
import { exactHash } from "../text/fingerprint.ts";
import { LOADING, MORE_LABEL, MORE_NAME, PLACEHOLDER_NAME } from "./wording.ts";

/** What a page's HTML says of its scripts. */
export interface ScriptSigns {
  /** `shell`: the content is missing. `partial`: some may be. `none`: nothing says so. */
  need: "shell" | "partial" | "none";
  /** The same for the pages that run the same scripts. */
  scripts: number;
}

/** `mount` if there is an empty place for the whole content, and `part` if there is one for some. */
type Gap = "mount" | "part" | undefined;

/** In characters: no text to speak of, a line of it, and more than a shell's menus and small print have. */
const SIZE = { none: 25, line: 200, shell: 1000 };
/** A page with this many links in its content is a list, however short. */
const LIST_LINKS = 3;
const MAX_TARGETS = 20;
const MAX_BUTTONS = 500;

const SCRIPT = /<script\b([^<>]{0,2000})>/gi;
const SCRIPT_END = /<\/script/gi;
const DATA_TYPE = /\btype\s*=\s*["']?(?!module|[\w/-]*(?:java|ecma)script|text\/babel)\w/i;
const SOURCE = /\bsrc\s*=\s*["']?([^"'\s>?]*)/i;
const EMPTY_CONTAINER =
  /<(div|main|section|article|ul|ol|tbody|[a-z]+-[a-z\d-]+)(\s[^<>]{0,400})?>\s*(?:<!--[^<>]{0,200}>\s*)?<\/\1>/g;
/** The same without custom elements, which is quicker to find. Those of a long page are mostly icons and widgets. */
const EMPTY_PLAIN_CONTAINER = new RegExp(EMPTY_CONTAINER.source.replace("[a-z]+-[a-z\\d-]+", "app-root"), "g");
/** The end of a text that may say "Loading…", in UTF-8. */
const LOADING_END = /(?:\.\.\.|\xe2\x80\xa6|ip;|ing)<\/(?:div|p>|main|section|li>|td>|span><\/div|[a-z]+-)/g;
/** A button, or a link that leads nowhere. The first only finds a place in its tag, which is much quicker. */
const BUTTON_MARK = /<button|href="#"|href='#'|="javascript:|role="button"/g;
const BUTTON = /<(\w+)(\s[^<>]{0,400})?>([^]{0,300}?)<\/\1>/y;
const ID = /\sid\s*=\s*["']?([^"'\s>]+)/;
const CLASS = /\sclass\s*=\s*["']?([^"'>]+)/;
const MOUNT_TAG = /^(?:main|app-root|[\w-]+-app|router-\w+)$/;
const MOUNT_NAME =
  /^(?:_+(?:next|nuxt|gatsby|docusaurus)|(?:\w+[_-])?(?:root|app|outlet)|application|svelte|swagger-ui)$/i;
const CONTENT_NAME =
  /^(?:main|content|view|page|article|results|products|items|posts|articles|listings?|feed|list)$|[_-](?:list|grid)$/i;
/** These stay empty until a visitor does something, or hold no content. */
const ASIDE_NAME =
  /search|modal|portal|dialog|popup|overlay|cookie|consent|toast|menu|nav|toc|comment|share|^fb-|\bads?\b/i;
const FRAMEWORK_ATTRIBUTE = /\s(?:ng-app|ng-view|ui-view|v-cloak|v-for|x-for)\b/;
const LOADS_PARTS = /hx-trigger=["']?(?:load|revealed|intersect)|infinite-scroll|<turbo-frame[^<>]{0,400}\ssrc/;
const ASKS_FOR_SCRIPTS = /<noscript\b[^<>]{0,200}>(?:(?!<\/noscript)[^]){0,600}?javascript/i;
const EMPTY_RESULTS = /["'][\w-]*search[_-]?results?["'][^<>]{0,200}>\s*<\//i;
/** A named, empty element after a label, as in `Price: <span id="price"></span>`. */
const EMPTY_VALUE = /[^>\s] ?<(span|b|strong|output) id=[^<>]{1,200}><\/\1>/;
const TEMPLATE = /\{\{[^{}]{1,80}\}\}/;
const WRITES = /\.(?:innerHTML|textContent|innerText|insertAdjacentHTML|append(?:Child)?|attachShadow|html|text)\b/;
const WRITES_LATER = new RegExp(`setTimeout\\([^;]{0,300}${WRITES.source}`);
const FETCHES = /\bfetch\(|XMLHttpRequest|\$\.(?:ajax|get|getJSON)\(|\baxios\b/;
const TARGET = /(?:getElementById\(\s*["'`]|(?:querySelector|\$)\(\s*["'`]#)([\w-]+)["'`]/g;
const REDIRECTS = /\blocation(?:\.href)?\s*=[^=]|\blocation\.(?:replace|assign)\(/;

/** Whether a page's content is missing until its scripts have run. It costs nothing for a page with much text. */
export function isShell(page: ParsedPage, body: Uint8Array): boolean {
  const parts = page.text.length < SIZE.shell ? splitScripts(toByteString(body)) : undefined;
  return parts !== undefined && lacksContent(page, parts.markup, gapIn(parts.markup, true));
}

/** Gives nothing for a page without scripts. */
export function scriptSigns(page: ParsedPage, body: Uint8Array): ScriptSigns | undefined {
  const parts = splitScripts(toByteString(body));
  if (!parts) return undefined;
  const { markup, sources, inline } = parts;
  // Inline scripts often end in the page's own data.
  const scripts = exactHash([...sources, ...inline.map((code) => code.slice(0, 200).replace(/\d+/g, ""))].join());
  const gap = gapIn(markup, page.text.length < SIZE.shell);
  if (lacksContent(page, markup, gap)) return { need: "shell", scripts };
  return { need: gap || mayGrow(page, markup, inline.join("\n")) ? "partial" : "none", scripts };
}

function lacksContent({ text, links }: ParsedPage, markup: string, gap: Gap): boolean {
  if (text.length >= SIZE.shell) return false;
  if (text.length < SIZE.none && links.filter((link) => link.inContent).length < LIST_LINKS) return true;
  // In any language, a line in the app's place, or one that trails off, is a loading message.
  if (text.length < SIZE.line) {
    if (gap || (links.length < LIST_LINKS && hasMount(markup)) || /(?:\.\.\.|…)$/m.test(text)) return true;
  }
  return gap === "mount" || FRAMEWORK_ATTRIBUTE.test(markup) || text.split("\n").some(isLoading) ||
    (TEMPLATE.test(text) && TEMPLATE.test(markup.replace(/<(pre|code)\b[^]{0,4000}?<\/\1>/g, "")));
}

function mayGrow({ text, forms }: ParsedPage, markup: string, code: string): boolean {
  const isShort = text.length < SIZE.shell;
  if (text.length < SIZE.line && REDIRECTS.test(code)) return true;
  // A search page stays empty until it is given a query.
  if (isShort && forms.length && EMPTY_RESULTS.test(markup)) return false;
  return (text.length < SIZE.line && ASKS_FOR_SCRIPTS.test(markup)) || saysLoading(markup) ||
    fillsItself(markup, code, isShort) || LOADS_PARTS.test(markup) || (isShort && EMPTY_VALUE.test(markup)) ||
    hasMoreButton(markup);
}

function gapIn(markup: string, isShort: boolean): Gap {
  let gap: Gap;
  for (const [, tag, attributes = ""] of markup.matchAll(isShort ? EMPTY_CONTAINER : EMPTY_PLAIN_CONTAINER)) {
    const [id, classes] = [ID, CLASS].map((pattern) => pattern.exec(attributes)?.[1] ?? "");
    if (ASIDE_NAME.test(`${id} ${classes} ${tag}`)) continue;
    if (MOUNT_TAG.test(tag) || MOUNT_NAME.test(id) || MOUNT_NAME.test(classes)) return "mount";
    const isForContent = tag === "tbody" || CONTENT_NAME.test(id) || CONTENT_NAME.test(classes);
    if (isForContent || PLACEHOLDER_NAME.test(classes) || (isShort && (id || tag.includes("-")))) gap = "part";
  }
  return gap;
}

function hasMount(markup: string): boolean {
  return markup.matchAll(new RegExp(ID, "g")).some(([, id]) => MOUNT_NAME.test(id) && !ASIDE_NAME.test(id));
}

function saysLoading(markup: string): boolean {
  return markup.matchAll(LOADING_END).some(({ index, 0: end }) => {
    const before = markup.slice(Math.max(index - 200, 0), index + end.indexOf("<"));
    return isLoading(fromUtf8(before.slice(before.lastIndexOf(">") + 1).replace("&hellip;", "").trim()));
  });
}

/** Whether the page's inline code writes what it fetches, builds a component, or writes into an empty element. */
function fillsItself(markup: string, code: string, isShort: boolean): boolean {
  if (!WRITES.test(code)) return false;
  if (FETCHES.test(code) || code.includes("customElements.define")) return true;
  // What is written at once into a full page is mostly a date, a counter or the like.
  return (isShort || WRITES_LATER.test(code)) &&
    code.matchAll(TARGET).take(MAX_TARGETS).some(([, id]) =>
      !ASIDE_NAME.test(id) && new RegExp(`id=["']?${id}\\b[^<>]{0,400}>\\s*</`).test(markup)
    );
}

function hasMoreButton(markup: string): boolean {
  return markup.matchAll(BUTTON_MARK).take(MAX_BUTTONS).some(({ index }) => {
    BUTTON.lastIndex = markup.lastIndexOf("<", index);
    const [, , attributes = "", content = ""] = BUTTON.exec(markup) ?? [];
    const label = fromUtf8(content.replace(/<[^>]*>/g, "").replace(/\s+/g, " ").trim());
    // A bare "More" is mostly a menu.
    return MORE_NAME.test(attributes) || (!/^[a-z]+$/i.test(label) && MORE_LABEL.test(label));
  });
}

/** Gives nothing if the page runs no script. */
function splitScripts(html: string): { markup: string; sources: string[]; inline: string[] } | undefined {
  const parts = { markup: "", sources: [] as string[], inline: [] as string[] };
  let from = SCRIPT.lastIndex = 0;
  for (let match; (match = SCRIPT.exec(html));) {
    SCRIPT_END.lastIndex = SCRIPT.lastIndex;
    const end = SCRIPT_END.exec(html)?.index ?? html.length;
    const source = SOURCE.exec(match[1])?.[1];
    if (!DATA_TYPE.test(match[1])) {
      if (source) parts.sources.push(source.slice(source.lastIndexOf("/") + 1));
      else parts.inline.push(html.slice(SCRIPT.lastIndex, end));
    }
    parts.markup += html.slice(from, match.index);
    from = SCRIPT.lastIndex = end;
  }
  parts.markup += html.slice(from);
  const hasScripts = parts.sources.length || parts.inline.length || /<body\b[^<>]{0,400}\sonload/i.test(parts.markup);
  return hasScripts ? parts : undefined;
}

function isLoading(text: string): boolean {
  return text.length < 80 && LOADING.test(text);
}

function fromUtf8(bytes: string): string {
  if (!/[\x80-\xff]/.test(bytes)) return bytes;
  return new TextDecoder().decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)));
}
