import { InputError } from "../errors.ts";
import { type Topic, topicFromText } from "../config/topic.ts";
import { textValue, type Value } from "./document.ts";
import { quote } from "./problems.ts";
import { type FieldName, fieldNamed, isBlank, numberOf, textOf, textsOf } from "./topic_fields.ts";

type Term = Topic["terms"][number];
type MapValue = Extract<Value, { kind: "map" }>;

/** The topics of a document: a list of them, a map from their names, or a single one, perhaps under `topics`. */
export function topicsOf(value: Value): { topic: Topic; location: string }[] {
  const { location } = value;
  if (value.kind === "list") return value.items.flatMap(topicsOf);
  if (value.kind === "scalar") return isBlank(value) ? [] : [{ topic: topicFromText(value.text), location }];
  const wrapped = value.entries.find(([key, inner]) => /^topics?$/i.test(key) && inner.kind !== "scalar");
  if (wrapped && value.entries.length === 1) return topicsOf(wrapped[1]);
  if (wrapped) {
    const [key, inner] = value.entries.find((entry) => entry !== wrapped)!;
    throw new InputError(`${inner.location}: ${quote(key)} is outside the topics. Move it into one, or remove it.`);
  }
  if (hasField(value, "name") || hasField(value, "terms")) return [{ topic: topicOf("", value), location }];
  return value.entries.map(([name, inner]) => ({ topic: topicOf(name, inner), location: inner.location }));
}

/** A topic is given by its words, by a list of terms, by a map from terms to weights, or by its fields. */
function topicOf(key: string, value: Value): Topic {
  if (value.kind === "scalar") return { name: key, words: value.text || key, terms: [], tolerance: 0 };
  if (value.kind === "list" || !(hasField(value, "name") || hasField(value, "terms") || hasField(value, "words"))) {
    return { name: key, words: "", terms: termsOf(value), tolerance: 0 };
  }
  const fields = fieldsOf(value, ["name", "words", "terms", "limit", "tolerance"]);
  const name = fields.name ? textOf(fields.name, "name") : key;
  const terms = fields.terms ? termsOf(fields.terms) : [];
  const words = fields.words?.kind === "list"
    ? textsOf(fields.words, "word").join(" ")
    : fields.words && textOf(fields.words, "description");
  return {
    name,
    words: words ?? (terms.length > 0 ? "" : name),
    terms,
    ...fields.limit && { limit: numberOf(fields.limit, "limit") },
    tolerance: fields.tolerance ? numberOf(fields.tolerance, "tolerance") : 0,
  };
}

function termsOf(value: Value): Term[] {
  const plain = (term: string): Term => termOf(term, textValue("", value.location));
  if (value.kind === "scalar") return textsOf(value, "term").map(plain);
  if (value.kind === "map") return value.entries.map(([term, inner]) => termOf(term, inner));
  return value.items.filter((item) => !isBlank(item)).flatMap((item) => {
    if (item.kind === "scalar") return plain(item.text);
    const hasFields = item.kind === "map" && (item.entries.length > 1 || /^terms?$/i.test(item.entries[0]?.[0]));
    return hasFields && (hasField(item, "terms") || hasField(item, "weight")) ? termOf("", item) : termsOf(item);
  });
}

/** A term is followed by nothing, by its weight, by a list of synonyms, or by its fields. */
function termOf(key: string, value: Value): Term {
  const fields = value.kind === "map"
    ? fieldsOf(value, ["terms", "weight", "synonyms"])
    : value.kind === "list"
    ? { synonyms: value }
    : isBlank(value)
    ? {}
    : { weight: value };
  const term = fields.terms ? textOf(fields.terms, "term") : key;
  if (!term) throw new InputError(`${value.location}: a term has no text. Add it, as in "term: stopover".`);
  return {
    term,
    weight: fields.weight ? numberOf(fields.weight, "weight") : 1,
    synonyms: fields.synonyms ? textsOf(fields.synonyms, "synonym") : [],
  };
}

function hasField({ entries }: MapValue, field: FieldName): boolean {
  return entries.some(([key]) => fieldNamed(key) === field);
}

/** The fields that are filled in. A misspelt one is refused, since ignoring it would change the crawl. */
function fieldsOf({ entries }: MapValue, known: FieldName[]): Partial<Record<FieldName, Value>> {
  const fields: Partial<Record<FieldName, Value>> = {};
  for (const [key, value] of entries) {
    const field = fieldNamed(key);
    if (!field || !known.includes(field)) {
      const names = known.includes("weight") ? "term, weight or synonyms" : "name, words, terms, limit or tolerance";
      throw new InputError(`${value.location}: ${quote(key)} is not a field here. Use ${names}.`);
    }
    if (fields[field]) throw new InputError(`${value.location}: ${quote(key)} repeats an earlier field. Remove one.`);
    if (!isBlank(value)) fields[field] = value;
  }
  return fields;
}
