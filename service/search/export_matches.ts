import { EXPORT_KINDS } from "../../core/export/kinds.ts";
import type { ExportRequest } from "../../core/export/request.ts";
import type { Store } from "../../core/store/store.ts";
import type { SearchRequest } from "./search.ts";

/** How a search reports its slow steps. */
export type SearchHooks = Pick<SearchRequest, "notify" | "onSlowStep">;

/** The ids of the pages that an export's search finds, the best first. Nothing if it searches no pages. */
export async function exportMatches(
  store: Store,
  { what, search, meaning, topic, region, minScore, use, duplicates, notify, onSlowStep }: ExportRequest & SearchHooks,
): Promise<number[] | undefined> {
  if (search === undefined || EXPORT_KINDS[what].source === "form") return undefined;
  const { rank } = await import("./search.ts");
  const limit = store.counters.get("pages");
  // A page that is not kept has no topic, so there the topic only chooses the score to filter by.
  const filter = what === "rejected" ? { kept: false } : { topic, minScore };
  const { items } = await rank(store, search, {
    ...filter,
    meaning,
    region,
    use,
    duplicates,
    limit,
    notify,
    onSlowStep,
  });
  return items.map(({ id }) => id);
}
