import { crawlPath, request } from "../api.js";
import { fill, h } from "../dom.js";
// @ts-types="../../../core/export/kinds.ts"
import { EXPORT_FORMATS, EXPORT_KINDS } from "../export_kinds.js";
import { counted } from "../format.js";
import { crawls } from "../live.js";
import { checkbox, field, formDialog, select } from "../parts/form.js";
import { currentRoute } from "../routes.js";

/** @import { FormatName, KindName } from "../../../core/export/kinds.ts" */
/** @import { Query, Route } from "../routes.js" */

/** @typedef {{ what: KindName, format: FormatName } & Query} ExportQuery */

/** @type {Record<string, string>} */
const NOUNS = { "rejected": "passed-over page", "search-box": "search box" };

/**
 * Asks what to export, starting from what is on screen, and downloads it.
 * @param {string} id
 */
export function askToExport(id) {
  const { name, options, status } = crawls.get(id) ?? {};
  const shown = onScreen(currentRoute());
  /** @type {Record<string, unknown>} */
  const isOffered = { items: options?.field?.length ?? 0, queries: status?.queries || shown.what === "queries" };
  const kinds = Object.entries(EXPORT_KINDS).filter(([kind]) => isOffered[kind] ?? true);
  const what = select("what", Object.fromEntries(kinds.map(([kind, { label }]) => [kind, label])));
  const format = select("format", {});
  const choice = checkbox("everything", "Everything, without the search and filters on screen");
  const holds = h("p.export-holds", { role: "status" });
  const closing = new AbortController();
  const kindOf = () => EXPORT_KINDS[/** @type {KindName} */ (what.value)];
  const isFiltered = () =>
    kindOf().source === EXPORT_KINDS[shown.what].source && Object.values(shown.filter).some(Boolean);

  function chosen() {
    const filter = isFiltered() && !choice.querySelector(":checked") ? shown.filter : {};
    // An Atom feed would leave out the minor changes unless it is told.
    return /** @type {ExportQuery} */ ({ what: what.value, format: format.value, significant: false, ...filter });
  }

  async function update() {
    const before = format.value;
    const offer = (/** @type {FormatName} */ value) =>
      h("option", { value, selected: value === before }, EXPORT_FORMATS[value].label);
    fill(format, kindOf().formats.map(offer));
    choice.hidden = !isFiltered();
    const query = chosen();
    fill(holds, "Counting…");
    const text = await contentsOf(id, query).catch((error) => error.message);
    if (JSON.stringify(query) === JSON.stringify(chosen())) fill(holds, text);
  }

  what.value = shown.what;
  const fields = [h("div.field-row", field("Records", what), field("Format", format)), choice, holds];
  formDialog({
    title: "Export",
    fields,
    submitLabel: "Download",
    submit: () => download(id, name, chosen(), closing.signal),
  });
  what.form?.addEventListener("change", update);
  what.closest("dialog")?.addEventListener("close", () => closing.abort());
  update();
}

/**
 * The records that a route shows, with its filters as the export names them.
 * @param {Route} route
 * @returns {{ what: KindName, filter: Query }}
 */
function onScreen({ tab, query: { q: search, topic, kept, by, type, form, significant } }) {
  if (tab === "forms") return { what: tab, filter: { search, topic, type } };
  if (tab === "queries") return { what: tab, filter: { form } };
  if (tab === "changes") return { what: tab, filter: { significant } };
  if (tab === "failures") return { what: tab, filter: {} };
  if (tab !== "pages") return { what: "pages", filter: {} };
  // A search on screen hides duplicates.
  const how = search ? { duplicates: false, meaning: by !== "words" } : {};
  return { what: kept === "false" ? "rejected" : "pages", filter: { search, topic, ...how } };
}

/**
 * A sentence on what an export will hold.
 * @param {string} id
 * @param {ExportQuery} query
 */
async function contentsOf(id, query) {
  const { count } = await (await request(crawlPath(id, "export/count"), { query })).json();
  const { what, search, topic, type, significant } = query;
  const { source, parts } = EXPORT_KINDS[what];
  const noun = [significant && "significant", type && (NOUNS[String(type)] ?? type), NOUNS[source] ?? source];
  const words = [
    parts,
    counted(count, noun.filter(Boolean).join(" ")),
    topic && `on the topic “${topic}”`,
    search && `that ${count === 1 ? "matches" : "match"} “${search}”`,
  ];
  return `The file will hold ${words.filter(Boolean).join(" ")}.`;
}

/**
 * Saves a file only once all of it has arrived. A plain link would need the token in its URL.
 * @param {string} id
 * @param {string | undefined} name
 * @param {ExportQuery} query
 * @param {AbortSignal} signal
 */
async function download(id, name, query, signal) {
  const response = await request(crawlPath(id, "export"), { query, signal });
  const file = await response.blob().catch(() => {
    throw new Error("The download broke off before its end, so no file was saved. Try again, or see the server's log.");
  });
  const href = URL.createObjectURL(file);
  h("a", { href, download: `${name ?? id}-${query.what}.${EXPORT_FORMATS[query.format].extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href));
}
