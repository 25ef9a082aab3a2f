// Signing in, starting a crawl, and every screen on a small display with large text.
import assert from "node:assert/strict";
import { ignore } from "../../support/browser.ts";
import { workspace } from "../../support/godwit.ts";
import { page, serveSite } from "../../support/site.ts";
import { serve } from "../serving.ts";
import { DESKTOP, openTab } from "./tab.ts";

const FORM = '<form action="/find"><input type="search" name="q"><button>Search birds</button></form>';
const birds = (title, links = []) => page(title, { links, text: `${"Bird migration. ".repeat(9)}</p>${FORM}<p>` });

/** Runs in the page. Names the words of controls that are split over lines or stick out, and a page that is too wide. */
function layoutFaults() {
  const faults = [];
  const width = document.documentElement.clientWidth;
  if (document.documentElement.scrollWidth > width) faults.push("the page scrolls sideways");
  for (const control of document.querySelectorAll(".button:not(.skip), .tabs a, .switcher a, summary")) {
    const box = control.getBoundingClientRect();
    const texts = document.createTreeWalker(control, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      for (const { 0: word, index } of texts.currentNode.data.matchAll(/\p{L}+/gu)) {
        const range = new Range();
        range.setStart(texts.currentNode, index);
        range.setEnd(texts.currentNode, index + word.length);
        const [first, second] = range.getClientRects();
        if (second) faults.push(`"${word}" is split`);
        else if (first && (first.left < box.left - 1 || first.right > Math.min(box.right + 1, width))) {
          faults.push(`"${word}" sticks out`);
        }
      }
    }
  }
  return faults;
}

Deno.test("a user signs in and starts a crawl", { ignore }, async (t) => {
  await using other = await serveSite({ "/": birds("Bird migration atlas") });
  await using site = await serveSite({
    "/": birds("Bird migration", [`<a href="${other.home}">Bird migration atlas</a>`, "/lost"]),
    "/a": birds("Bird migration in spring"),
    "/b": birds("Bird migration in autumn"),
  });
  await using space = workspace({ GODWIT_TOKEN: "" });
  await using browser = await openTab();
  const server = await serve(space);
  const { tab, press, state } = browser;
  const control = (name) => tab.locator(`[name=${name}]`);
  const fill = async (values) => {
    await tab.locator("details").evaluateAll((all) => all.forEach((details) => details.open = true));
    for (const [name, value] of Object.entries(values)) await control(name).fill(value);
  };
  const newCrawl = async () => {
    await tab.goto(`${server.origin}/#/new`);
    await control("seeds").waitFor();
  };

  await t.step("the printed link is taken when pasted", async () => {
    await tab.goto(server.origin);
    await tab.getByLabel("Token").fill(`${server.origin}/`);
    await tab.keyboard.press("Enter");
    await tab.getByText("This link holds no token").waitFor();
    await tab.getByLabel("Token").fill(`Dashboard: ${server.link}`);
    await tab.keyboard.press("Enter");
    await control("seeds").waitFor();
  });

  await t.step("every bad field is named at once, whichever check finds it", async () => {
    await newCrawl();
    const wrong = { seeds: `one ${site.home} two`, topic: "the", maxPages: "many", content: "p[", id: "../up" };
    await fill({ ...wrong, field: "price=.price", track: "cost" });
    await press("button", "Start crawling");
    await tab.getByText("6 fields need a change").waitFor();
    const named = await tab.locator("[aria-invalid]").evaluateAll((all) => all.map(({ name }) => name));
    assert.deepEqual(named.sort(), [...Object.keys(wrong), "track"].sort());
    assert.match(await tab.locator("[name=seeds]:focus + .fault").innerText(), /^one: .*\ntwo: /);
    await press("button", "Clear");
    assert.equal(await tab.locator("[aria-invalid]").count(), 0);
  });

  await t.step("the delay shows its unit, and what a long one means", async () => {
    await newCrawl();
    const delay = tab.locator(".field", { has: control("delay") });
    await fill({ delay: "500" });
    assert.match(await delay.innerText(), /seconds\s+One request every 8.3 minutes.*type 500ms/);
    await fill({ delay: "500ms" });
    assert.doesNotMatch(await delay.innerText(), /\nseconds|One request/);
  });

  await t.step("a draft survives a reload and Back, without its secrets", async () => {
    await newCrawl();
    await fill({ seeds: `http://me:hush@${site.host}/a`, topic: "terns", delay: "20" });
    await control("documents").check();
    await control("render").selectOption("auto");
    await tab.reload();
    assert.equal(await control("topic").inputValue(), "terns");
    await tab.getByText("One request every 20 seconds").waitFor();
    await tab.getByText("kept without its logins").waitFor();
    await fill({ header: "Cookie: hush", webhook: `${site.origin}/hush`, proxy: `http://me:hush@${site.host}` });
    assert.doesNotMatch(await tab.evaluate(() => JSON.stringify([sessionStorage, localStorage])), /hush/);
    await tab.goto(`${server.origin}/#/crawls/none/overview`);
    await tab.getByText("There is no such crawl").waitFor();
    await tab.goBack();
    const values = await Promise.all(["seeds", "render", "header"].map((name) => control(name).inputValue()));
    assert.deepEqual([...values, await control("documents").isChecked()], [`${site.origin}/a`, "auto", "", true]);
    await press("button", "Clear");
  });

  await t.step("seeds split on white space, numbers read as typed, and the name keeps its letters", async () => {
    await newCrawl();
    const seeds = `${site.origin}/a ${site.origin}/b`;
    await fill({ seeds, topic: "Vögel 渡り鳥=bird migration", maxPages: "1,000", delay: "0,005" });
    await press("button", "Start crawling");
    await tab.getByRole("heading", { name: "vögel-渡り鳥" }).waitFor();
    await state("Done");
    const { options, status } = await server.get("/vögel-渡り鳥");
    assert.deepEqual([options.maxPages, options.delay, status.pages, options.allowPrivate], [1000, 0.005, 2, false]);
    await press("button", "Export");
    const [download] = await Promise.all([tab.waitForEvent("download"), press("button", "Download")]);
    assert.match(download.suggestedFilename(), /^vögel-渡り鳥-/);
  });

  await t.step("added seeds split too", async () => {
    await press("button", /^Seeds/);
    await control("seeds").fill(`${site.origin}/c, ${site.origin}/d`);
    const [request] = await Promise.all([
      tab.waitForRequest((request) => request.method() === "POST"),
      press("button", /^Add$/),
    ]);
    assert.deepEqual(request.postDataJSON().seeds, [`${site.origin}/c`, `${site.origin}/d`]);
    await tab.getByRole("dialog").waitFor({ state: "detached" });
  });

  await t.step("a hunt goes on from its first loopback site", async () => {
    await newCrawl();
    assert.equal(await control("seeds").inputValue(), "", "the last crawl's draft is gone");
    await control("goal").selectOption("forms");
    await fill({ seeds: site.home, topic: "bird migration", delay: "0", id: "hunt" });
    await press("button", "Start crawling");
    await state("Done");
    assert.equal(other.count("/"), 1);
  });

  await t.step("no screen splits a button's word or scrolls sideways, with text of twice the size too", async () => {
    const devtools = await tab.context().newCDPSession(tab);
    const setTextSize = (standard) => devtools.send("Page.setFontSizes", { fontSizes: { standard } });
    const faults = [];
    async function inspect(screen) {
      for (const [width, size] of [[320, 16], [375, 32], [320, 32]]) {
        await Promise.all([tab.setViewportSize({ width, height: 700 }), setTextSize(size)]);
        await tab.waitForFunction((size) => getComputedStyle(document.body).fontSize === `${size * 14 / 16}px`, size);
        // The charts follow their box a frame later.
        await tab.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
        faults.push(...(await tab.evaluate(layoutFaults)).map((fault) => `${screen}, ${width}/${size} px: ${fault}`));
      }
    }
    const screens = {
      overview: "canvas",
      pages: ".result",
      forms: ".request",
      changes: ".placeholder",
      failures: ".failure",
    };
    for (const [screen, content] of Object.entries(screens)) {
      await tab.goto(`${server.origin}/#/crawls/hunt/${screen}`);
      await tab.locator(content).first().waitFor();
      await inspect(screen);
      if (screen !== "pages") continue;
      await tab.locator(content).first().click();
      await tab.locator(".reader h2").first().waitFor();
      await inspect("reader");
    }
    for (const dialog of ["Crawl more", "Recrawl", "Limits", "Seeds", "Export", "Delete"]) {
      await press("button", dialog);
      await tab.getByRole("dialog").waitFor();
      await inspect(dialog);
      await tab.keyboard.press("Escape");
      await tab.getByRole("dialog").waitFor({ state: "detached" });
    }
    await newCrawl();
    await fill({});
    await press("button", "Crawls");
    await inspect("new crawl");
    await Promise.all([tab.setViewportSize(DESKTOP), setTextSize(16)]);
    assert.deepEqual(faults, []);
  });

  await t.step("a new tab is signed in without the token being stored, and signing out holds for both", async () => {
    const second = await tab.context().newPage();
    await second.goto(server.origin);
    await second.getByRole("link", { name: /hunt/ }).waitFor();
    assert(!JSON.stringify(await tab.context().storageState()).includes(server.token));
    await second.getByRole("button", { name: "Sign out" }).click();
    await tab.getByLabel("Token").waitFor();
    await tab.reload();
    await tab.getByLabel("Token").fill(server.token);
    await tab.keyboard.press("Enter");
    await second.getByRole("link", { name: /hunt/ }).waitFor();
    await second.close();
  });

  await t.step("a tab whose token is refused makes no more requests", async () => {
    await tab.clock.install();
    await tab.goto(`${server.origin}/#/crawls/hunt/failures`);
    await tab.reload();
    await tab.locator(".failure").first().waitFor();
    // As after a restart of the server, which then has another token.
    await tab.route("**/api/**", (route) => route.continue({ headers: { authorization: "Bearer outdated" } }));
    await press("link", "Overview");
    await tab.getByText("refused the token").waitFor();
    const before = browser.requested.filter((url) => url.includes("/api/")).length;
    await tab.clock.runFor(60_000);
    await tab.evaluate(() => fetch("healthz"));
    assert.equal(browser.requested.filter((url) => url.includes("/api/")).length, before);
    assert.deepEqual(browser.errors, []);
  });
});
