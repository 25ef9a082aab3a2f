// The prices and availability that a page declares for machines. They may change while no word on the page does.
import type { Document } from "../../core/html/document.ts";
import { listOf, resolved, type Thing, typesOf } from "../../core/html/json_ld.ts";
import { schemaOf } from "../../core/html/schema.ts";

/** A value that is read apart from the text, such as a declared price, in both versions. */
export interface ValueChange {
  label: string;
  before: string | null;
  after: string | null;
}

/** A thing on sale, and its terms by their labels. */
interface Product {
  name: string;
  terms: Record<string, string>;
}

/** The changes in the terms of the products that both versions declare. */
export function offerChanges(before: Document, after: Document): ValueChange[] {
  const [old, now] = [before, after].map(productsOf);
  return [...now].flatMap(([key, { name, terms }]) => {
    // A page's only product may be renamed.
    const earlier = old.get(key) ?? (old.size === 1 && now.size === 1 ? old.values().next().value : undefined);
    return Object.entries(terms).flatMap(([label, value]) => {
      const was = earlier?.terms[label];
      // Sites begin and cease to declare a term when they change their templates.
      if (!was || !value || was === value) return [];
      return { label: now.size > 1 && name ? `${label} of ${name}` : label, before: was, after: value };
    });
  });
}

/** By id or name. On a product's own page, the other products are only teasers and are left out. */
function productsOf(document: Document): Map<string, Product> {
  const schema = schemaOf(document);
  const heading = document.elements.find(({ name }) => name === "h1");
  const title = `${document.title}\n${heading ? document.text.slice(heading.start, heading.end) : ""}`.toLowerCase();
  const own = schema.filter((thing) => textOf(thing.name) && title.includes(textOf(thing.name).toLowerCase()));
  const sellers = [own, schema].map(sellersIn).find(({ length }) => length > 0) ?? [sellerInMeta(document)];
  return new Map(sellers.flatMap((thing) => {
    const offers = offersOf(thing, document);
    const skus = offers.map(({ sku }) => textOf(sku));
    const name = textOf(thing.name);
    const key = `${textOf(thing.sku)} ${name}`;
    if (offers.length === 1 || new Set(skus).size < offers.length) return [[key, { name, terms: termsOf(offers) }]];
    return offers.map((
      offer,
      i,
    ): [string, Product] => [`${key} ${skus[i]}`, {
      name: textOf(offer.name) || `${name} ${skus[i]}`,
      terms: termsOf([offer]),
    }]);
  }));
}

/** Those of an aggregate, if it lists them. */
function offersOf(seller: Thing, document: Document): Thing[] {
  const listed = (value: unknown): Thing[] => listOf(value).map((offer) => resolved(offer, document)).filter(isObject);
  return listed(seller.offers ?? seller).flatMap((offer) => offer.offers ? listed(offer.offers) : [offer]);
}

/** The things that have offers, at any depth, and the offers that stand alone. */
function sellersIn(value: unknown): Thing[] {
  if (!isObject(value)) return [];
  if (typesOf(value).some((type) => type.endsWith("Offer"))) return [value];
  if (value.offers) return [value, ...sellersIn(value.hasVariant)];
  return Object.entries(value).flatMap(([name, inner]) =>
    /^is(?:Related|Similar)To$/.test(name) ? [] : sellersIn(inner)
  );
}

/** Open Graph's tags. */
function sellerInMeta({ meta }: Document): Thing {
  const tag = (name: string): string | undefined => (meta.get(`product:${name}`) ?? meta.get(`og:${name}`))?.[0];
  return { price: tag("price:amount"), priceCurrency: tag("price:currency"), availability: tag("availability") };
}

function termsOf(offers: Thing[]): Product["terms"] {
  const all = (read: (offer: Thing) => string): string =>
    [...new Set(offers.map(read))].filter(Boolean).sort().join(", ");
  return {
    Price: all(priceOf),
    Availability: all(({ availability }) => wordsOf(textOf(availability))),
    Stock: all(({ inventoryLevel }) => textOf(inventoryLevel)),
  };
}

function priceOf(offer: Thing): string {
  const [specified] = listOf(offer.priceSpecification).filter(isObject);
  const amount = textOf(offer.price ?? offer.lowPrice ?? specified?.price);
  const currency = textOf(offer.priceCurrency ?? specified?.priceCurrency);
  // 19.9 and "19.90" are one price.
  return amount && `${/^\d+(?:\.\d{1,2})?$/.test(amount) ? Number(amount).toFixed(2) : amount} ${currency}`.trim();
}

/** `https://schema.org/OutOfStock` becomes "out of stock". */
function wordsOf(name: string): string {
  return name.replace(/^.*[\/:]/, "").replace(/(?<=[a-z])(?=[A-Z])|_/g, " ").toLowerCase();
}

function textOf(value: unknown): string {
  const [first] = listOf(value);
  if (isObject(first)) return textOf(first["@id"] ?? first["@value"] ?? first.value);
  return String(first ?? "").trim();
}

function isObject(value: unknown): value is Thing {
  return typeof value === "object" && value !== null;
}
