/** Percent-encodes every character of `text` as UTF-8. */
export function percentEncode(text: string): string {
  return Array.from(new TextEncoder().encode(text), escapeByte).join("");
}

/** Percent-encodes the bytes above ASCII in text that holds one character for each byte. */
export function escapeHighBytes(bytes: string): string {
  return bytes.replace(/[\x80-\xff]/g, (byte) => escapeByte(byte.charCodeAt(0)));
}

/** Gives escapes their capital spelling (RFC 3986 §6.2.2.1). */
export function capitalizeEscapes(text: string): string {
  return text.replace(/%[\da-f]{2}/gi, (escape) => escape.toUpperCase());
}

/** Undoes the escapes of letters, digits and `-._~`, which mean the same either way (RFC 3986 §6.2.2.2). */
export function decodeUnreserved(text: string): string {
  return text.replace(/%(?:2[DE]|3\d|[46][1-9A-F]|[57][\dA]|5F|7E)/gi, decodeURIComponent);
}

function escapeByte(byte: number): string {
  return `%${byte.toString(16).toUpperCase().padStart(2, "0")}`;
}
