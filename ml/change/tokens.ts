/** Scripts that are written without spaces, as a class for a pattern with the flag `v`. */
export const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]`;
/** Those scripts are read a character at a time. */
const TOKEN = new RegExp(String.raw`\p{Nd}+(?:[.,]\p{Nd}+)*|[[\p{L}\p{M}]--${UNSPACED}]+|\S`, "gv");

/** A word, a number or a sign, and where it starts in its block. */
export interface Token {
  text: string;
  at: number;
}

/** A part of a block's text. */
export interface Stretch {
  start: number;
  end: number;
}

/** Splits a block's text into tokens. */
export function tokensOf(text: string): Token[] {
  return Array.from(text.matchAll(TOKEN), ({ 0: text, index: at }) => ({ text, at }));
}

/** Whether a token is a number, in the digits of any script. */
export function isNumber(token: string): boolean {
  return /^\p{Nd}/u.test(token);
}
