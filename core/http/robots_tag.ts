import { PRODUCT_TOKEN } from "../politeness/robots.ts";
import { type HeaderLines, headerValues } from "./fetcher.ts";

/** A word before a colon names a crawler, unless it is one of the directives that take a value. */
const AGENT_PREFIX = /^\s*(?!max-(?:snippet|image-preview|video-preview)|unavailable_after)([a-z*][\w.*/-]*)\s*:/;

/** Whether the X-Robots-Tag lines keep us from storing the page, and from following its links. */
export function robotsTag(headers: HeaderLines): { noindex: boolean; nofollow: boolean } {
  const directives = robotsDirectives(headers);
  const none = directives.has("none");
  return { noindex: none || directives.has("noindex"), nofollow: none || directives.has("nofollow") };
}

/** What the X-Robots-Tag lines ask of us. A prefix such as `otherbot:` holds up to the next one, or the line's end. */
export function robotsDirectives(headers: HeaderLines): Set<string> {
  const directives = new Set<string>();
  for (const line of headerValues(headers, "x-robots-tag")) {
    let agent = "*";
    for (const item of line.toLowerCase().split(/[,;]/)) {
      const prefix = AGENT_PREFIX.exec(item);
      if (prefix) agent = prefix[1].split("/")[0];
      if (agent !== "*" && agent !== "robots" && agent !== PRODUCT_TOKEN) continue;
      const words = item.slice(prefix?.[0].length);
      // `max-image-preview: none` is not the directive `none`.
      if (!words.includes(":")) words.split(/\s+/).forEach((word) => directives.add(word));
    }
  }
  return directives;
}
