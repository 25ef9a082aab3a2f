import { messageOf } from "../../core/errors.ts";
import { choosesText, type Row, type Selectors } from "../../core/fields/selectors.ts";
import { isDocument } from "../../core/parse/formats.ts";
import { formatOf } from "../../core/parse/identify.ts";
import { responseAsHtml } from "../../core/parse/parse.ts";
import type { StoredResponse } from "../../core/store/changes.ts";
import { unpack } from "../../core/util/packing.ts";
import { compareDocuments, compareVersions } from "../../ml/change/compare.ts";
import { newPageChange, withFields } from "../../ml/change/fields.ts";
import type { Experience } from "../../ml/change/noise_memory.ts";
import type { CompareRequest, CompareResult } from "./messages.ts";

type Change = NonNullable<CompareResult["changes"][number]>;

/** One version of a page, as the crawl's selectors see it. */
interface Version {
  html: string;
  isDocument: boolean;
  /** Whether the body is what `--content` chose. */
  isChosen: boolean;
  rows: Row[];
}

/** Says how two versions of a page differ. Both are read with today's selectors, so changing those raises no alarm. */
export async function comparePair(
  { url, before, after, experience }: CompareRequest["pairs"][number],
  { selectors, track }: Pick<CompareRequest, "selectors" | "track">,
): Promise<Change | null> {
  try {
    const now = await readVersion(url, after, selectors);
    if (!before) return newPageChange(now.rows, track);
    const old = await readVersion(url, before, selectors);
    const change = compareTexts(url, old, now, experience);
    if (!selectors?.field.length) return change ?? null;
    const whole = withFields(change, [old.rows, now.rows], selectors, track);
    return whole ? { ...whole, observation: track.length ? undefined : change?.observation } : null;
  } catch (error) {
    // Better a false alarm than a change that nobody hears of.
    return { kinds: ["content"], significant: true, diff: `The versions could not be compared: ${messageOf(error)}` };
  }
}

function compareTexts(url: string, old: Version, now: Version, experience: Experience): Change | undefined {
  if (old.isChosen !== now.isChosen) {
    const summary = `The content selector ${now.isChosen ? "matches again" : "no longer matches"}.`;
    return { kinds: ["content", "structure"], significant: true, diff: summary, summary };
  }
  if (old.isDocument && now.isDocument) return compareDocuments(url, old.html, now.html);
  return compareVersions(url, old.html, now.html, { experience, isChosen: now.isChosen });
}

async function readVersion(url: string, { headers, body }: StoredResponse, selectors?: Selectors): Promise<Version> {
  const bytes = unpack(body);
  const whole = await responseAsHtml(url, headers, bytes);
  const { html, hasContent } = choosesText(selectors)
    ? (await import("../../core/fields/narrow.ts")).narrowHtml(whole, selectors!)
    : { html: whole, hasContent: false };
  const rows = selectors?.field.length
    ? (await import("../../core/fields/rows.ts")).readRows(whole, url, selectors)
    : [];
  return { html, isDocument: isDocument(formatOf(url, headers, bytes)), isChosen: hasContent, rows };
}
