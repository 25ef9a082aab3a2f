// The Python, PostgreSQL, SQLite, Git and Django manuals of Debian 12, as five sites with no link that leads elsewhere.
import { existsSync, globSync } from "node:fs";
import { join } from "node:path";
import { Parser } from "htmlparser2";
import { cached, succeed } from "./cache.ts";

/** The topic of a few of their pages. */
export const MANUALS_TOPIC = "transactions, locking and concurrency";

/** Each package, and the folder of its pages under usr/share/doc. */
const MANUALS = {
  "python3.11-doc": "python3.11/html",
  "postgresql-doc-15": "postgresql-doc-15/html",
  "sqlite3-doc": "sqlite3",
  "git-doc": "git-doc",
  "python-django-doc": "python-django-doc/html",
};
const HOME = "/index.html";
const ORIGIN = "http://manual.invalid";
/** Only some crawlers would act on these. */
const OTHER_WAYS = /<(?:link|base|area|i?frame)\b[^>]*>|<meta\b[^>]*(?:refresh|robots)[^>]*>/gi;
/** Crawl4AI cannot read a page that has one. */
const XML_DECLARATION = /^<\?xml[^>]*>/;

/** Each site's pages by their paths, its home page first. With `limit`, only about that many, the nearest to it. */
export async function readManuals(limit: number = Infinity): Promise<Map<string, string>[]> {
  const unpacked = await cached("debian-manuals", async (folder) => {
    await succeed(folder, "apt-get", "download", ...Object.keys(MANUALS));
    for (const file of globSync("*.deb", { cwd: folder })) await succeed(folder, "dpkg", "-x", file, ".");
  });
  const folders = Object.values(MANUALS);
  return folders.map((folder) => readSite(join(unpacked, "usr/share/doc", folder), Math.ceil(limit / folders.length)));
}

function readSite(root: string, limit: number): Map<string, string> {
  const pages = new Map<string, string>();
  const paths = new Set([HOME]);
  for (const path of paths) {
    const html = Deno.readTextFileSync(root + path).replace(OTHER_WAYS, "").replace(XML_DECLARATION, "");
    const admit = (href: string): boolean => {
      const url = URL.parse(href, ORIGIN + path);
      if (url?.origin !== ORIGIN || url.search || !/^[\w/.-]+\.html$/.test(url.pathname)) return false;
      if (paths.size < limit && !paths.has(url.pathname) && existsSync(root + url.pathname)) paths.add(url.pathname);
      return paths.has(url.pathname);
    };
    pages.set(path, withLinks(html, admit));
  }
  return pages;
}

/** Takes the address off each link that is not admitted. Its text stays. */
function withLinks(html: string, admit: (href: string) => boolean): string {
  let result = "";
  let copied = 0;
  const parser = new Parser({
    onopentag(name, { href }) {
      if (name !== "a" || href === undefined || admit(href)) return;
      result += `${html.slice(copied, parser.startIndex)}<a>`;
      copied = parser.endIndex + 1;
    },
  });
  parser.end(html);
  return result + html.slice(copied);
}
