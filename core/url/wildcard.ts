/**
 * A test for whole strings against a pattern in which `*` stands for any characters. Taking the leftmost match of
 * each piece is enough, so it never backtracks as a regular expression would.
 */
export function wildcardMatcher(pattern: string): (text: string) => boolean {
  const [first, ...middle] = pattern.split(/\*+/);
  const last = middle.pop();
  if (last === undefined) return (text) => text === first;
  return (text) => {
    if (!text.startsWith(first)) return false;
    let at = first.length;
    for (const piece of middle) {
      const found = text.indexOf(piece, at);
      if (found < 0) return false;
      at = found + piece.length;
    }
    return text.length - last.length >= at && text.endsWith(last);
  };
}
