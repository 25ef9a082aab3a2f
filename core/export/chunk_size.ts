/** The most characters in a chunk, as UTF-16 code units: the default, and the bounds of what may be asked for. */
export const CHUNK_SIZE = { default: 2000, least: 50, most: 1_000_000 } as const;
