import type { ChangeRecord, FieldChange } from "../export/records.ts";
import { REASONS } from "../fetch_error.ts";
import type { WebhookEvent } from "../store/deliveries.ts";
import type { FailingSite } from "../store/sites.ts";
import { oneLine, SUMMARY_LENGTH } from "../text/one_line.ts";

/** An event as people read it. Each text is one printable line of bounded length, and is not escaped yet. */
export interface Alarm {
  summary: string;
  /** May be empty. */
  title: string;
  url: string;
  /** The most telling first. */
  details: string[];
}

const TITLE_LENGTH = 120;
const DETAIL_LENGTH = 200;
const DETAILS = 6;

/** Puts an event into words. */
export function alarmOf({ type, data }: WebhookEvent): Alarm {
  return type === "page.changed" ? changeAlarm(data as ChangeRecord) : siteAlarm(type, data as FailingSite);
}

function changeAlarm({ url, title, summary, diff, fields }: ChangeRecord): Alarm {
  const isTold = (text: string | null): boolean => summary.includes(text ?? "");
  const values = Object.entries(fields).filter(([, { before, after }]) => !isTold(before) || !isTold(after));
  const edits = diff.split("\n").filter((line) =>
    !/^(?: |…$)/.test(line) && !isTold(line.replace(/^[-+] \[.*?\] /, ""))
  );
  return {
    summary: oneLine(summary, SUMMARY_LENGTH) || "The page has changed",
    title: oneLine(title, TITLE_LENGTH),
    url,
    details: [...values.map(describeField), ...edits].slice(0, DETAILS).map((line) => oneLine(line, DETAIL_LENGTH)),
  };
}

function describeField([name, { before, after }]: [string, FieldChange]): string {
  const shown = (value: string | null): string => value === null ? "no match" : oneLine(value, DETAIL_LENGTH / 3 | 0);
  return `${name}: ${shown(before)} → ${shown(after)}`;
}

function siteAlarm(type: WebhookEvent["type"], { site, since, reason, detail, pages }: FailingSite): Alarm {
  const cause = detail && detail !== REASONS[reason] ? `${REASONS[reason]} (${detail})` : REASONS[reason];
  const [summary, note] = type === "site.failing"
    ? [`The site is failing: ${cause}`, `${pages === 1 ? "Its page is" : `${pages} pages are`} kept as before.`]
    : ["The site is back", `It had been failing since ${since.slice(0, 16).replace("T", " ")} UTC.`];
  return { summary: oneLine(summary, SUMMARY_LENGTH), title: "", url: site, details: [note] };
}
