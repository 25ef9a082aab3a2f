// The dashboard in real Chromium.
import assert from "node:assert/strict";
import { chromium } from "playwright-core";
import { BROWSER } from "../../support/browser.ts";
import { within } from "../../support/godwit.ts";

const QUIET = ["gpu", "quic", "background-networking", "component-update", "sync"].map((name) => `--disable-${name}`);

export const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 375, height: 700 };

/** A tab, with every URL that it has requested and every script error. */
export async function openTab() {
  assert(BROWSER, "GODWIT_TEST_ALL is set, but no browser was found");
  const browser = await chromium.launch({ executablePath: BROWSER, args: [...QUIET, "--no-first-run"] });
  const tab = await (await browser.newContext({ viewport: DESKTOP })).newPage();
  const requested = [];
  const errors = [];
  tab.setDefaultTimeout(60_000);
  tab.on("request", (request) => requested.push(request.url()));
  tab.on("pageerror", (error) => errors.push(error.message));
  tab.on("console", (message) => /Content.Security|Trusted/i.test(message.text()) && errors.push(message.text()));
  return {
    tab,
    requested,
    errors,
    press: (role, name) => tab.getByRole(role, { name }).last().click(),
    /** Waits until the open crawl shows this state. */
    state: (name) => tab.locator(".title").getByText(name, { exact: true }).waitFor(),
    [Symbol.asyncDispose]: () => within(60, "the browser to close", browser.close()),
  };
}
