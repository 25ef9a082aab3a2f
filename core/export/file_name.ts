import { createHash } from "node:crypto";
import { unescape } from "node:querystring";

/** In characters of up to four bytes: a name stays under 255 bytes, and a path well under Windows' 260 characters. */
const NAME_LENGTH = 56;
const FOLDERS_LENGTH = 100;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com.|lpt.)(?=\.|$)/;

/**
 * The folders and the file name for a page. They depend on its URL alone, so they are the same in every export.
 * A name that does not spell out the whole URL ends in a hash of it, so no two URLs share a file, even where
 * the file system ignores case or accents.
 */
export function markdownPath(url: string): string[] {
  const { protocol, hostname, port, pathname, search } = new URL(url);
  const segments = pathname.slice(1).split("/");
  const last = segments.pop()!;
  const host = safeName(hostname);
  const name = safeName((last || "index") + search);
  const site = [host, protocol === "http:" && "http", port].filter(Boolean).join("+");
  let length = site.length;
  const folders = segments.map(safeName).filter((folder) => (length += folder.length + 1) <= FOLDERS_LENGTH);
  const spelledPath = [...folders, name === "index" ? "" : name].join("/");
  const spelled = `${protocol}//${host}${port && `:${port}`}/${spelledPath}`;
  const hash = spelled === url ? "" : `~${createHash("sha256").update(url).digest("hex").slice(0, 16)}`;
  return [site, ...folders, `${name}${hash}.md`];
}

/** Never empty, hidden, `..`, a device or like an option, and never ending in .md, so that no folder is also a file. */
function safeName(segment: string): string {
  const words = unescape(segment).normalize("NFKC").toLowerCase().replace(/[^\p{L}\p{M}\p{Nd}._-]+/gu, "-");
  const short = [...words.replace(/^[.-]+/, "")].slice(0, NAME_LENGTH).join("").replace(/[.-]+$/, "");
  return short.replace(WINDOWS_DEVICE, "$1_").replace(/\.md$/, "_md") || "_";
}
