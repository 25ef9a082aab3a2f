// @ts-check

/**
 * Returns a function that takes UTF-8 in pieces, and calls `onLine` with each whole line. `node:readline` would also
 * cut at U+2028, which JSON leaves as it is.
 * @param {(line: string) => void} onLine
 * @returns {(bytes: Uint8Array) => void}
 */
export function splitLines(onLine) {
  const decoder = new TextDecoder();
  let unfinished = "";
  return (bytes) => {
    const lines = decoder.decode(bytes, { stream: true }).split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    for (const line of lines) onLine(line);
  };
}
