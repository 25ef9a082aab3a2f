// Books in EPUB 2 and 3.
import { FetchError } from "../fetch_error.ts";
import { Archive, partPath } from "./archive.ts";
import { cleanHtml } from "./clean_html.ts";
import { checkLength } from "./markup.ts";
import type { ReadDocument } from "./reader.ts";
import { childAt, childrenOf, findAll, textIn, type XmlElement } from "./xml.ts";

/** Reads an EPUB file: its chapters in the order of the spine. Links within the book become text. */
export async function read(body: Uint8Array): Promise<ReadDocument> {
  const archive = await Archive.open(body);
  const path = findAll(await archive.xml("META-INF/container.xml"), "rootfile")[0]?.attributes["full-path"];
  if (!path) throw new Error("it names no package document");
  const book = await archive.xml(path);
  const items = new Map(childrenOf(childAt(book, "manifest")).map(({ attributes }) => [attributes.id, attributes]));
  const chapters = childrenOf(childAt(book, "spine")).map(({ attributes }) => items.get(attributes.idref) ?? {})
    .filter((item) => !item["media-type"]?.startsWith("image/")).map(({ href = "" }) => partPath(path, href));
  // Many free books encrypt their fonts, so only an encrypted chapter counts.
  const encrypted = findAll(await archive.optionalXml("META-INF/encryption.xml"), "CipherReference");
  const paths = new Set(chapters);
  if (encrypted.some(({ attributes: { URI = "" } }) => paths.has(partPath("", URI)))) {
    throw new FetchError("locked", "it is protected by DRM");
  }
  let html = "";
  for (const chapter of paths) {
    if (archive.has(chapter)) checkLength((html += `<div>${await chapterHtml(archive, chapter)}</div>`).length);
  }
  const all = (name: string): XmlElement[] => findAll(childAt(book, "metadata"), name);
  const first = (name: string): string => textIn(all(name)[0]);
  // EPUB 3 has the first form, and EPUB 2 the second.
  const tdm = all("meta").find(({ attributes: { property, name } }) => (property ?? name) === "tdm:reservation");
  return {
    html,
    title: first("title"),
    description: first("description").replace(/<[^<>]*>/g, " "),
    lang: first("language"),
    date: textIn(all("date").find(({ attributes: { event } }) => !event || event.endsWith("publication"))),
    authors: all("creator").filter(({ attributes: { role = "aut" } }) => role === "aut").map(textIn),
    tdmReservation: tdm?.attributes.content ?? textIn(tdm),
  };
}

async function chapterHtml(archive: Archive, path: string): Promise<string> {
  // In XHTML these may be empty, and an HTML parser would take all that follows for their content.
  return cleanHtml((await archive.text(path)).replace(/<(?:title|script|style)\b[^<>]*\/>/g, ""));
}
