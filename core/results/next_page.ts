// Finds the way to the next page of a list of results: a link, or else a button of the search form.
import { isSensitive } from "../forms/inputs.ts";
import { queryUrlOf } from "../forms/query_url.ts";
import type { Document } from "../html/document.ts";
import { FieldReader } from "../html/fields.ts";
import { partsOfForms } from "../html/forms.ts";
import { isSubmitButton, readSubmission } from "../html/submission.ts";
import { targetOf } from "../html/urls.ts";
import { originOf } from "../url/normalize.ts";
import type { AskedUrl } from "./query_links.ts";

/** What `findNextPage` reads. */
export interface PagingSource {
  document: Document;
  base: string;
  encoding: string;
  asked: AskedUrl;
  /** The number of this page in its list, from 1. */
  number: number;
}

const NEXT = new RegExp(
  "^\\W*(?:next|more results|(?:show|load) more|older|weiter|nächste|vor(?:wärts)?\\b|suivant|page suivante|siguiente|" +
    "próxim|seguinte|successiv|avanti|volgende|następn|další|nästa|næste|neste|seuraava|sonraki|след|далее|наступн|" +
    "次|下一?[页頁]|다음|التالي)",
  "i",
);
/** A double arrow may lead to the last page, so it is tried after the page's number. */
const ARROW = /^(?:>|›|→|▶)$/;
const DOUBLE_ARROW = /^(?:>>|»)$/;
const LABEL_CHARACTERS = 40;

/** The URL of the next page, on the same origin. Links that say `nofollow` count only if `followsAll`. */
export function findNextPage(source: PagingSource, followsAll: boolean): string | undefined {
  const { document: { elements, text }, base, asked, number } = source;
  const links = elements.flatMap((element) => {
    const href = (element.name === "a" || element.name === "link") && element.url("href");
    const url = href && targetOf(href, base);
    if (!url || url === asked.url || originOf(url) !== originOf(asked.url)) return [];
    if (!followsAll && element.hasWord("rel", "nofollow")) return [];
    const inner = elements[element.index + 1];
    const labels = [
      text.slice(element.start, element.end).trim(),
      element.keyword("aria-label") || element.keyword("title"),
      inner?.parent === element ? inner.keyword("alt") : "",
    ];
    return {
      url,
      labels: labels.filter(({ length }) => length <= LABEL_CHARACTERS),
      isRel: element.hasWord("rel", "next"),
    };
  });
  const inList = links.filter(({ url }) => asked.isSameList(url));
  const labelled = (pattern: RegExp): string | undefined =>
    inList.find(({ labels }) => labels.some((label) => pattern.test(label)))?.url;
  return links.find(({ isRel }) => isRel)?.url ?? labelled(NEXT) ?? labelled(ARROW) ??
    labelled(new RegExp(`^\\W*${number + 1}\\W*$`)) ?? labelled(DOUBLE_ARROW) ?? byButton(source);
}

/** Only a form that leads to the same list is sent. */
function byButton({ document, base, encoding, asked }: PagingSource): string | undefined {
  const reader = new FieldReader(document);
  for (const parts of partsOfForms(document, reader, asked.url, base)) {
    const { controls, fields } = parts;
    const button = controls.find((control, i) => {
      const label = fields[i].label || fields[i].value;
      return isSubmitButton(control) && (NEXT.test(label) || ARROW.test(label));
    });
    const submission = button && readSubmission(parts, { reader, base, encoding }, button);
    if (!submission?.values[controls.indexOf(button!)] || fields.some(isSensitive)) continue;
    const url = queryUrlOf(fields, submission, {});
    if (url !== asked.url && asked.isSameList(url)) return url;
  }
}
