// Most of a page is text and plainly written tags, which a short loop reads twice as fast as a state machine does.
// All else, from comments and scripts to broken markup, is left to htmlparser2's tokenizer.
import { Tokenizer, type TokenizerCallbacks } from "htmlparser2";
import { type Tag, TEXT_ONLY } from "./tags.ts";

/** Receives a page's tokens as offsets into its HTML. `beginStartTag` may be called twice for one tag. */
export interface TokenHandler {
  readonly inForeignContent: boolean;
  /** In XHTML, `<script/>` is a whole element. In HTML it swallows the rest of the page. */
  readonly isXhtml: boolean;
  beginStartTag(start: number, end: number): Tag;
  attributeName(start: number, end: number): void;
  attributeValue(start: number, end: number): void;
  endStartTag(hasSlash: boolean): void;
  endTag(start: number, end: number): void;
  /** With its character references undecoded. */
  text(start: number, end: number): void;
}

const SPACE = 0x20;
const QUOTE = 0x22;
const SLASH = 0x2f;
const LESS = 0x3c;
const EQUALS = 0x3d;
const GREATER = 0x3e;
const LETTER = 1;
const IN_NAME = 2;
const KINDS = Uint8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  return /[a-z]/i.test(character) ? LETTER | IN_NAME : /[\w:-]/.test(character) ? IN_NAME : 0;
});

/** Passes each token of `html` to `handler`, in order. */
export function tokenize(html: string, handler: TokenHandler): void {
  const fullTokenizer = new FullTokenizer(html, handler);
  for (let at = 0; at < html.length;) {
    if (html.charCodeAt(at) === LESS) at = readPlainTag(html, at, handler) || fullTokenizer.readFrom(at);
    else {
      const tagAt = html.indexOf("<", at);
      const end = tagAt < 0 ? html.length : tagAt;
      handler.text(at, end);
      at = end;
    }
  }
}

/** Reads `</name>`, or `<name a="b" c>` with or without a slash. Returns where it ends, or 0 for any other markup. */
function readPlainTag(html: string, tagAt: number, handler: TokenHandler): number {
  const isEndTag = codeAt(html, tagAt + 1) === SLASH;
  const nameAt = tagAt + (isEndTag ? 2 : 1);
  let at = endOfName(html, nameAt);
  let next = codeAt(html, at);
  if (at === nameAt) return 0;
  if (isEndTag) {
    if (next !== GREATER) return 0;
    handler.endTag(nameAt, at);
    return at + 1;
  }
  if (handler.beginStartTag(nameAt, at).traits & TEXT_ONLY) return 0;
  while (next === SPACE) {
    const attributeAt = ++at;
    next = codeAt(html, at = endOfName(html, at));
    if (at === attributeAt) continue;
    handler.attributeName(attributeAt, at);
    if (next !== EQUALS) continue;
    const valueEnd = codeAt(html, at + 1) === QUOTE ? html.indexOf('"', at + 2) : -1;
    if (valueEnd < 0) return 0;
    handler.attributeValue(at + 2, valueEnd);
    next = codeAt(html, at = valueEnd + 1);
  }
  const hasSlash = next === SLASH;
  if ((hasSlash ? codeAt(html, ++at) : next) !== GREATER) return 0;
  handler.endStartTag(hasSlash);
  return at + 1;
}

function endOfName(html: string, start: number): number {
  let at = start;
  for (let kind = LETTER, code; (code = codeAt(html, at)) < KINDS.length && KINDS[code] & kind; kind = IN_NAME) at++;
  return at;
}

/** Reading past the end would make V8 deoptimise the loop. */
function codeAt(html: string, at: number): number {
  return at < html.length ? html.charCodeAt(at) : 0;
}

/** Runs htmlparser2's tokenizer on a part of the page, and passes on its tokens. */
class FullTokenizer implements TokenizerCallbacks {
  readonly #tokenizer: Tokenizer;
  #start = 0;
  #end = 0;
  #tag: Tag | undefined;

  constructor(private readonly html: string, private readonly handler: TokenHandler) {
    // The tokenizer is much faster when it need not look for character references.
    this.#tokenizer = new Tokenizer({ decodeEntities: false, recognizeSelfClosing: handler.isXhtml }, this);
  }

  /** Reads to the end of the next start tag that markup can follow, or else of the page. Returns that offset. */
  readFrom(start: number): number {
    this.#start = start;
    this.#end = this.html.length;
    this.#tokenizer.reset();
    this.#tokenizer.write(this.html.slice(start));
    this.#tokenizer.end();
    return this.#end;
  }

  onopentagname(start: number, end: number): void {
    this.#tag = this.handler.beginStartTag(this.#start + start, this.#start + end);
  }

  onattribname(start: number, end: number): void {
    this.handler.attributeName(this.#start + start, this.#start + end);
  }

  onattribdata(start: number, end: number): void {
    this.handler.attributeValue(this.#start + start, this.#start + end);
  }

  onopentagend(at: number): void {
    this.#endStartTag(at, false);
  }

  onselfclosingtag(at: number): void {
    this.#endStartTag(at, true);
  }

  onclosetag(start: number, end: number): void {
    this.handler.endTag(this.#start + start, this.#start + end);
  }

  ontext(start: number, end: number): void {
    // The tokenizer reports a tag that the end of the input cuts off as text from -1.
    if (start >= 0) this.handler.text(this.#start + start, this.#start + end);
  }

  isInForeignContext(): boolean {
    return this.handler.inForeignContent;
  }

  #endStartTag(at: number, hasSlash: boolean): void {
    this.handler.endStartTag(hasSlash);
    if (this.#tag!.traits & TEXT_ONLY) return;
    this.#end = this.#start + at + 1;
    this.#tokenizer.pause();
  }

  onattribend(): void {}
  onattribentity(): void {}
  oncdata(): void {}
  oncomment(): void {}
  ondeclaration(): void {}
  onend(): void {}
  onprocessinginstruction(): void {}
  ontextentity(): void {}
}
