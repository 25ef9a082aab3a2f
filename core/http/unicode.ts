/** The UTF-16 variant that a byte order mark announces, if there is one. */
export function utf16In(bytes: Uint8Array): string | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  return bytes[0] === 0xfe && bytes[1] === 0xff ? "utf-16be" : undefined;
}

/** Reads UTF-8, or UTF-16 after a byte order mark. */
export function decodeUnicode(bytes: Uint8Array): string {
  return new TextDecoder(utf16In(bytes)).decode(bytes);
}
