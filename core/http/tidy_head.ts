const FIELD = /^([\w!#$%&'*+.^`|~-]+)[ \t]*:(.*)$/s;
const FORBIDDEN = /[^\t\r\n -~\x80-\xff]|\r(?!\n)/g;

/**
 * Rewrites a response's status line and headers, one character for each byte, into what a strict parser accepts.
 * Browsers put up with all of these faults, so the servers that have them stay unmended.
 */
export function tidyHead(head: string): string {
  // RFC 9112 §2.2: a line may end in a bare line feed. §5.2: a folded line is joined with a space.
  const [statusLine, ...lines] = head.replace(FORBIDDEN, " ").trimStart().replace(/\r?\n[ \t]+/g, " ").split(/\r?\n/);
  const fields: string[] = [];
  const lengths = new Set<string>();
  let isChunked = false;
  for (const line of lines) {
    const [, name, value] = FIELD.exec(line) ?? [];
    if (!name) continue;
    const key = name.toLowerCase();
    if (key === "transfer-encoding") {
      if (isChunked || !/chunked/i.test(value)) continue;
      isChunked = true;
    } else if (key === "content-length") {
      // RFC 9110 §8.6: the same length may be given twice. Two that differ stay, to be refused.
      for (const length of value.split(",")) lengths.add(length.trim());
      continue;
    }
    fields.push(`${name}:${value}`);
  }
  // RFC 9112 §6.3: chunks override a length.
  for (const length of isChunked ? [] : lengths) fields.push(`Content-Length: ${length}`);
  return [statusLine, ...fields, "", ""].join("\r\n");
}
