import { crawlPath, request } from "../api.js";
import { h } from "../dom.js";
import { counted, interval } from "../format.js";
import { crawls, remember } from "../live.js";
import { toast } from "../parts/basics.js";
import { delayField } from "../parts/delay_field.js";
import { field, formDialog } from "../parts/form.js";

/**
 * Asks for a crawl's delay, budget and limits on requests.
 * @param {string} id
 */
export function askForLimits(id) {
  const { status, options } = crawls.get(id) ?? {};
  if (!status || !options) return;
  /** @type {(name: string, value: string | number) => HTMLInputElement} */
  const input = (name, value) => h("input", { name, value, autocomplete: "off" });
  const spent = `For the whole crawl, which has spent ${counted(status.requested, "page")}.`;
  formDialog({
    title: "Limits",
    text: "These limits on requests take effect now, also while the crawl runs.",
    fields: h(
      "div.limits",
      delayField(duration(options.delay)),
      field("Page budget", input("maxPages", options.maxPages), spent),
      field("At once to a host", input("perHost", options.perHost)),
      field("At once in all", input("concurrency", options.concurrency)),
      field("Timeout", input("timeout", duration(options.timeout))),
      field("Retries", input("retries", options.retries)),
    ),
    submitLabel: "Save",
    async submit(body) {
      const saved = remember(await (await request(crawlPath(id), { method: "PATCH", body })).json());
      toast(`The limits are saved, with a delay of ${duration(saved.options?.delay ?? 0)}.`);
    },
  });
}

/**
 * Always with its unit, so that seconds are not taken for milliseconds.
 * @param {number} seconds
 */
function duration(seconds) {
  return seconds < 1 ? `${Math.round(1000 * seconds)}ms` : interval(seconds);
}
