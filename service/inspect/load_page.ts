import { basename } from "node:path";
import { InputError, JobError } from "../../core/errors.ts";
import { isDocument } from "../../core/parse/formats.ts";
import { formatOf } from "../../core/parse/identify.ts";
import { isHtml, type PageResponse, parseResponse, type TypedPage } from "../../core/parse/parse.ts";
import { parseSeed } from "../../core/input/seed.ts";
import { unreadable } from "../../core/input/text_file.ts";
import { type GivenOptions, optionsSchema } from "../../core/config/options.ts";
import { FetchError, REASONS } from "../../core/fetch_error.ts";
import { isShell } from "../../core/render/signs.ts";
import type { Store } from "../../core/store/store.ts";
import { type FetchHooks, fetchPage } from "../fetch_page.ts";
import { redirectsFrom } from "./url_status.ts";

/** A page, and where it came from. */
export interface LoadedPage {
  /** Where the redirects ended. */
  url: string;
  source: "file" | "crawl" | "request";
  status?: number;
  fetchedAt?: string;
  rendered: boolean;
  /** Only its scripts would fill it. */
  shell: boolean;
  page: TypedPage;
  response: PageResponse;
}

/** The page at which a crawl's request for `url` ended, if its body is stored. */
export async function storedPage(store: Store, url: string): Promise<LoadedPage | undefined> {
  const archived = store.corpus.archivedPage(redirectsFrom(store, url).at(-1) ?? url);
  if (!archived) return undefined;
  const { record: { url: final, status, fetchedAt, rendered }, headers, body } = archived;
  const page = await parseResponse(final, headers, body);
  const shell = !rendered && isShell(page, body);
  return {
    url: final,
    source: "crawl",
    status,
    fetchedAt,
    rendered,
    shell,
    page,
    response: { url: final, headers, body },
  };
}

/** Fetches a page now. The caller runs the selectors on its body. */
export async function requestedPage(target: string, given: GivenOptions, hooks: FetchHooks): Promise<LoadedPage> {
  const options = { ...given, content: "", ignore: [] };
  const { summary, details: { headers }, body } = await fetchPage(target, options, { ...hooks, readsTdmrep: false });
  const { url, status, rendered } = summary;
  const page = await parseResponse(url, headers, body);
  const shell = !rendered && isShell(page, body);
  const fetchedAt = new Date().toISOString();
  return { url, source: "request", status, fetchedAt, rendered, shell, page, response: { url, headers, body } };
}

/** Parses a file as if it had come from `base`, by default a URL on localhost. */
export async function pageInFile(path: string, base: string | undefined, given: GivenOptions): Promise<LoadedPage> {
  const url = parseSeed(base ?? `http://localhost/${encodeURIComponent(basename(path))}`)?.url;
  if (!url) throw new InputError(`--base: expected an http or https URL, not "${base}".`);
  const { maxBytes, documents, render } = optionsSchema.parse(given);
  if (render !== "never") throw new InputError("--render needs a URL, since a page's scripts come from its site.");
  try {
    if ((await Deno.stat(path)).size > maxBytes) {
      throw new FetchError("too-large", `over --max-bytes, ${maxBytes} bytes`);
    }
    const body = await Deno.readFile(path);
    const named = formatOf(encodeURIComponent(basename(path)), [], body);
    // Without the option, a page that was saved under the name of a text file is still read as HTML.
    const format = !documents && (named === "text" || named === "markdown") && isHtml([], body) ? "html" : named;
    if (isDocument(format) && !documents) throw new FetchError("document", `it is ${REASONS.document}`);
    const page = await parseResponse(url, [], body, format);
    const shell = !isDocument(format) && isShell(page, body);
    return { url, source: "file", rendered: false, shell, page, response: { url, headers: [], body, format } };
  } catch (error) {
    throw error instanceof FetchError
      ? new JobError(`A crawl would refuse ${path}: ${error.message}.`)
      : unreadable(path, error);
  }
}
