import { FetchError } from "../../core/fetch_error.ts";
import { allTextOf } from "../../core/fields/chosen_text.ts";
import type { PageSummary } from "../../core/page_summary.ts";
import { formatOfMediaType } from "../../core/parse/formats.ts";
import { isShell, scriptSigns } from "../../core/render/signs.ts";
import type { Rules } from "../messages.ts";
import type { Parsed } from "./parse.ts";
import type { Processed } from "./render.ts";

/** The outcome for a page, with what its HTML says of its scripts. Throws if a shell would replace a rendered page. */
export function withScriptSigns(stub: PageSummary, parsed: Parsed, { render }: Rules): Processed {
  const { task, response: { body } } = parsed;
  // A short chosen part does not make a page a shell.
  const page = parsed.page.foundText === undefined ? parsed.page : { ...parsed.page, text: allTextOf(parsed.page) };
  if (formatOfMediaType(page.type) !== "html") return { type: "page", stub };
  if (render) {
    const signs = parsed.isRendered ? undefined : scriptSigns(page, body);
    return { type: "page", stub, reading: { signs, text: page.text, links: page.links.length } };
  }
  if (stub.substitute || !isShell(page, body)) return { type: "page", stub };
  if (task.wasRendered) throw new FetchError("needs-render");
  // A site sends the same shell for any address, so that makes it no not-found page.
  return { type: "page", stub: { ...stub, shell: true, noticeHash: undefined } };
}
