// The 32-bit FNV-1a hash, over UTF-16 code units. Stored terms and shipped weights depend on its values.

/** The hash of no input. */
export const FNV_BASIS = 0x811c9dc5 | 0;

/** Adds one value, such as a code unit, to a hash. */
export function fnvStep(hash: number, value: number): number {
  return Math.imul(hash ^ value, 0x01000193);
}

/** The hash of a string, as a signed integer. */
export function fnvHash(text: string): number {
  let hash = FNV_BASIS;
  for (let i = 0; i < text.length; i++) hash = fnvStep(hash, text.charCodeAt(i));
  return hash;
}
