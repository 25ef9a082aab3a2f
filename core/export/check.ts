import { InputError } from "../errors.ts";
import { checkSelectors } from "../fields/check.ts";
import type { Store } from "../store/store.ts";
import { EXPORT_KINDS, type ExportKind, KIND_OPTIONS } from "./kinds.ts";
import type { ExportRequest, MatchedExport } from "./request.ts";

/** A zip without the Zip64 extension counts its files in 16 bits. */
const MAX_ZIPPED_PAGES = 65_535;

/** Throws an `InputError` for an invalid request. Call it before anything is written. */
export async function checkExport(store: Store, request: ExportRequest): Promise<void> {
  const { what, format, markdown } = request;
  const { formats, options } = EXPORT_KINDS[what];
  if (format && !formats.includes(format)) {
    const kinds = kindsWith(({ formats }) => formats.includes(format));
    throw new InputError(
      (option) =>
        `${option("format")} ${format} holds ${kinds} only. Use ${oneOf(formats)} for ${option("what")} ${what}.`,
      { field: "format" },
    );
  }
  for (const field of KIND_OPTIONS) {
    if (request[field] === undefined || request[field] === false || options.includes(field)) continue;
    const kinds = kindsWith(({ options }) => options.includes(field));
    throw new InputError((option) => `${option(field)} goes only with ${option("what")} ${kinds}.`, { field });
  }
  if (markdown && format === "warc") {
    throw new InputError((option) => `${option("markdown")} does not go into a WARC file.`, { field: "markdown" });
  }
  store.corpus.check(request);
  await checkFields(store, request);
}

/** Throws an `InputError` if the pages are too many for a zip. */
export function checkFitsZip({ corpus }: Store, request: MatchedExport): void {
  if (corpus.count("pages", request) <= MAX_ZIPPED_PAGES) return;
  throw new InputError(
    `A zip holds at most ${MAX_ZIPPED_PAGES.toLocaleString("en")} pages. Export fewer, or write a folder: ` +
      "godwit export --format markdown --out FOLDER",
    { field: "format" },
  );
}

async function checkFields({ plan }: Store, { what, format, field, item }: ExportRequest): Promise<void> {
  if ((field ?? item) !== undefined && (format === "warc" || (what !== "pages" && what !== "items"))) {
    const name = field ? "field" : "item";
    throw new InputError(
      (option) => `${option(name)} goes only with ${option("what")} items or pages, and not into a WARC file.`,
      { field: name },
    );
  }
  await checkSelectors({ field, item });
  if (what === "items" && !(field ?? plan.field).length) {
    throw new InputError(
      (option) => `Items are made of fields, and this crawl has none. Add ${option("field")} NAME=SELECTOR.`,
      { field: "field" },
    );
  }
}

function kindsWith(test: (kind: ExportKind) => boolean): string {
  return oneOf(Object.entries(EXPORT_KINDS).filter(([, kind]) => test(kind)).map(([name]) => name));
}

function oneOf(names: readonly string[]): string {
  return names.join(", ").replace(/, (?=\w+$)/, " or ");
}
