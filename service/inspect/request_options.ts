import type { GivenOptions } from "../../core/config/options.ts";
import { readSecrets } from "../../core/config/secrets.ts";
import type { Store } from "../../core/store/store.ts";
import { originOf } from "../../core/url/normalize.ts";

/** How a stored crawl would ask for `url`. Its headers and logins go only to the origins of its own seeds. */
export function requestOptionsOf(store: Store, dir: string, url: string): GivenOptions {
  const { delay, timeout, maxBytes, retries, userAgent, allowPrivate, render = "never", browser } = store.plan;
  const { header, logins, proxy } = readSecrets(dir);
  const login = logins[originOf(url)];
  const isOwn = [...store.starts.all()].some(({ origin, role }) => role === "seed" && origin === originOf(url));
  const own = login ? [`Authorization: ${login}`, ...header] : header;
  const request = { delay, timeout, maxBytes, retries, userAgent, allowPrivate, proxy };
  return { ...request, render, browser, header: isOwn ? own : [] };
}
