import { LIMITS } from "../limits.ts";
import type { Document } from "./document.ts";

/** A thing that a page describes in schema.org's vocabulary. */
export type Thing = Record<string, unknown>;

const ARTICLE = /(?:Article|Posting|Recipe|Report|Question)$/;
const OTHER_PAGE = /(?:Page|Product|CreativeWork|Episode|HowTo|Dataset|Book|VideoObject)$/;

interface Index {
  things: Thing[];
  byId: Map<unknown, Thing>;
}

const indexes = new WeakMap<Document, Index>();

/** The value of each JSON-LD script; undefined for one that is not JSON. */
export function jsonLdOf({ code }: Document): unknown[] {
  return code.entries()
    .filter(([script]) => script.keyword("type").startsWith("application/ld+json"))
    .map(([, source]) => parse(source)).toArray();
}

function indexOf(document: Document): Index {
  if (indexes.has(document)) return indexes.get(document)!;
  const values = jsonLdOf(document);
  // The list grows as it is read, so that depth takes no recursion.
  for (const value of values) {
    if (value && typeof value === "object") { for (const inner of Object.values(value)) values.push(inner); }
  }
  const things = values.filter((value): value is Thing => typesOf(value).length > 0);
  const index = { things, byId: new Map(things.toReversed().map((thing) => [thing["@id"], thing])) };
  indexes.set(document, index);
  return index;
}

/** The things in a page's JSON-LD that have a type, outer ones first. A script that is not JSON gives none. */
export function thingsOf(document: Document): Thing[] {
  return indexOf(document).things;
}

/** The things that may be the page itself, articles first. */
export function mainThingsOf(document: Document): Thing[] {
  const things = thingsOf(document);
  const ofType = (type: RegExp): Thing[] => things.filter((thing) => typesOf(thing).some((name) => type.test(name)));
  return [...ofType(ARTICLE), ...ofType(OTHER_PAGE)];
}

/** The thing that a value refers to by its `@id`, or else the value. */
export function resolved(value: unknown, document: Document): unknown {
  const id = (value as Thing | null)?.["@id"];
  return (id && indexOf(document).byId.get(id)) || value;
}

/** The names of a thing's types. */
export function typesOf(thing: unknown): string[] {
  return listOf((thing as Thing | null | undefined)?.["@type"]).filter((type) => typeof type === "string");
}

/** A property's values: JSON-LD writes one alone, and several as a list. */
export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : value === undefined || value === null ? [] : [value];
}

/** A string, which stays, or else what sites put around and into their JSON: comments, CDATA marks and semicolons. */
const STRING_OR_EXTRA = /("(?:[^"\\]|\\[^])*"?)|\/\*[^]*?(?:\*\/|$)|\/\/.*|<!--|-->|<!\[CDATA\[|\]\]>|;/g;
const STRING_OR_LAST_COMMA = /("(?:[^"\\]|\\[^])*"?)|,(?=\s*[\]}])/g;

function parse(code: string): unknown {
  const value = parseJson(code);
  if (value !== undefined || code.length > LIMITS.schemaCharacters) return value;
  return parseJson(code.replace(STRING_OR_EXTRA, "$1").replace(STRING_OR_LAST_COMMA, "$1"));
}

function parseJson(code: string): unknown {
  try {
    // Templates often leave line breaks inside strings.
    return JSON.parse(code.replace(/[\n\r\t]/g, " "));
  } catch {
    return undefined;
  }
}
