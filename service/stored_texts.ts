// Brings the stored texts in line with a new `--content` or `--ignore`, from the stored bodies.
import { setImmediate as nextTurn } from "node:timers/promises";
import { keepsAllPages, type Plan } from "../core/config/plan.ts";
import { FetchError } from "../core/fetch_error.ts";
import { type ChosenPage, fingerprintOfPage, withChosenText } from "../core/fields/chosen_text.ts";
import { selectorsOf } from "../core/fields/selectors.ts";
import { parseResponse } from "../core/parse/parse.ts";
import type { Store } from "../core/store/store.ts";
import { unpack } from "../core/util/packing.ts";
import { loadRelevanceModel } from "../ml/relevance/model.ts";
import type { StartOptions } from "./crawl.ts";

/**
 * Renews each stale page's text, search entry, fingerprint and score. If it is stopped or killed, the next run goes on
 * with the rest. Returns the URL ids of the pages that the classifier is to judge again.
 */
export async function renewTexts(
  store: Store,
  plan: Plan,
  { notify, signal, scorer }: StartOptions,
): Promise<number[]> {
  const { staleTexts, pages, settings: { model } } = store;
  const relevanceModel = model && loadRelevanceModel(unpack(model.judge));
  const rewritten: number[] = [];
  notify(`Since --content or --ignore has changed, the stored texts are made again: ${staleTexts.count} to go.`);
  for (let stale; !signal?.aborted && (stale = staleTexts.first()); await nextTurn()) {
    const { id, urlId, url } = stale;
    const page = await readAgain(store, url, plan).catch((error) => {
      if (!(error instanceof FetchError)) throw error;
      notify(`warning: ${url} keeps its old text: ${error.message}.`);
    });
    store.transaction(() => {
      staleTexts.remove(id);
      if (!page || !pages.setText(pages.find(urlId)!, page.text, fingerprintOfPage(page).sketch)) return;
      const classification = relevanceModel?.classify({ ...page, url });
      if (!classification) return;
      pages.setDigest(id, classification.digest);
      if (!scorer) pages.revise(urlId, classification, keepsAllPages(plan));
      rewritten.push(urlId);
    });
  }
  return rewritten;
}

async function readAgain(store: Store, url: string, plan: Plan): Promise<ChosenPage | undefined> {
  const archived = store.corpus.archivedPage(url);
  if (!archived) return undefined;
  const { headers, body } = archived;
  return await withChosenText(await parseResponse(url, headers, body), { url, headers, body }, selectorsOf(plan));
}
