import type { Alarm } from "./alarm.ts";

/** How a service wants text written, and how much of it. */
export interface Markup {
  /** Makes a line show as it is. */
  escape(line: string): string;
  link(url: string): string;
  /** Makes lines of a diff show as they are. */
  quote(lines: string[]): string;
  fits(text: string): boolean;
}

/**
 * The text of one message: as many of the alarms as fit, and at least one. An alarm that stands alone has its details.
 * Only whole lines are left out, so no escape is ever cut.
 */
export function layOut(alarms: Alarm[], markup: Markup): { text: string; count: number } {
  const [first, ...others] = alarms.map((alarm) => headOf(alarm, markup));
  let text = first;
  let count = 1;
  for (const head of others) {
    if (!markup.fits(`${text}\n\n${head}`)) break;
    text += `\n\n${head}`;
    count++;
  }
  if (count > 1) return { text, count };
  const { details } = alarms[0];
  const longer = details.map((_, index) => `${first}\n${markup.quote(details.slice(0, index + 1))}`);
  return { text: longer.findLast(markup.fits) ?? first, count };
}

/** Puts a zero-width space after each @ that could start a mention. An email address stays whole. */
export function withoutMentions(text: string): string {
  return text.replace(/(?<![a-z\d])@(?=\S)|@(?=everyone|here|channel)/gi, "@\u200b");
}

/** The same address, with nothing in it that a chat could take for markup or for a mention of everybody. */
export function inertUrl(url: string): string {
  return url.replace(/[<>`\s]|@(?=everyone|here|channel)/gi, encodeURIComponent);
}

function headOf({ summary, title, url }: Alarm, { escape, link, fits }: Markup): string {
  const words = [summary, title].filter(Boolean).map(escape).join("\n");
  const head = `${words}\n${link(url)}`;
  // A part of a URL would be a link to the wrong page.
  return fits(head) ? head : `${words}\n${link(new URL(url).origin)} (the page's address is too long to show)`;
}
