import { LIMITS } from "../limits.ts";
import type { Document } from "./document.ts";
import { jsonLdOf, type Thing, typesOf } from "./json_ld.ts";
import { microdataOf } from "./microdata.ts";
import { readDocument } from "./read_document.ts";
import { baseUrlOf } from "./urls.ts";

/**
 * The things that a page declares in JSON-LD and then in microdata. Lists and `@graph` are unwrapped, and a thing that
 * is a property of another stays there. A thing past the limits on size or depth is left out.
 */
export function schemaOf(document: Document, base?: string): Thing[] {
  let room: number = LIMITS.schemaCharacters;
  return [...thingsIn(jsonLdOf(document), 0), ...microdataOf(document, base)].filter((thing) => {
    const size = isShallow(thing, LIMITS.schemaDepth) ? JSON.stringify(thing).length : Infinity;
    if (size > room) return false;
    room -= size;
    return true;
  });
}

/** `schemaOf` the page at `url`. One that declares nothing is not parsed. */
export function readSchema(html: string, url: string): Thing[] {
  if (!/ld\+json|itemtype/i.test(html)) return [];
  const document = readDocument(html);
  return schemaOf(document, baseUrlOf(document, url));
}

function thingsIn(value: unknown, depth: number): Thing[] {
  if (!value || typeof value !== "object" || depth > LIMITS.schemaDepth) return [];
  if (!typesOf(value).length) return Object.values(value).flatMap((inner) => thingsIn(inner, depth + 1));
  const { "@graph": graph, ...thing } = value as Thing;
  return [thing, ...thingsIn(graph, depth + 1)];
}

function isShallow(value: unknown, levels: number): boolean {
  if (!value || typeof value !== "object") return true;
  return levels > 0 && Object.values(value).every((inner) => isShallow(inner, levels - 1));
}
