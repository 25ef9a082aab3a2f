// Recrawls, their changes, the directory of forms and exports, in the dashboard.
import assert from "node:assert/strict";
import { fromBufferPromise } from "yauzl";
import { ignore } from "../../support/browser.ts";
import { DATABASE, SEARCH_BOX } from "../../support/forms.ts";
import { jsonLines, pathsOf, workspace } from "../../support/godwit.ts";
import { page, serveSite } from "../../support/site.ts";
import { serve } from "../serving.ts";
import { openTab } from "./tab.ts";

const BIRDS = "Bird migration takes godwits and terns over the sea. ".repeat(6);
const TAX = "Send your tax return and the invoices to the accountant before the end of the quarter. ".repeat(6);
const article = (title, ...paragraphs) => page(title, { text: [BIRDS, ...paragraphs].join("</p><p>") });
const priced = (price) => `<b class="price">${price} euros</b>`;

const FIRST = {
  "/": page("Bird migration", { text: BIRDS, links: ["/hide", "/ferry", "/atlas", "/terns", "/tax"] }),
  "/hide": article(
    "Bird migration from the hide",
    "The hide opens at nine in spring, and the warden counts waders at high tide.",
    "Dogs",
    "The path is open to dogs, so bring a lead or your dog is sent home.",
    "Notices",
    "黑尾塍鹬在春天飞过大海到北方繁殖。",
    "More notices",
    "นกอพยพบินข้ามทะเลทุกปี",
  ),
  "/ferry": article("Bird migration from the ferry", priced(19), SEARCH_BOX),
  "/atlas": article("Bird migration atlas", "A stopover is mapped here.", DATABASE),
  "/terns": article("Bird migration of terns", "Their stopover is short."),
  "/tax": page("Tax returns", { text: TAX }),
};

const SECOND = {
  "/hide": FIRST["/hide"].replace("The hide opens", "A new boardwalk leads across the marsh.</p><p>The hide opens")
    .replace("nine", "ten").replace("high", "low").replace("is open", "is not open").replace("is sent", "is not sent")
    .replace("春天", "秋天").replace("北方", "南方").replace("ทะเล", "ภูเขา"),
  "/ferry": FIRST["/ferry"].replace(priced(19), priced(24)),
  "/atlas": { status: 410 },
  "/terns": page("Invoices", { text: TAX.replaceAll("quarter", "year") }),
};

Deno.test("a user recrawls, reads the changes, and exports what is on screen", { ignore }, async (t) => {
  await using site = await serveSite({ ...FIRST });
  await using office = await serveSite({ "/": page("Tax office", { text: TAX + SEARCH_BOX }) });
  await using space = workspace();
  await using browser = await openTab();
  const server = await serve(space);
  const { tab, press } = browser;
  // Each host name is a site of its own.
  const seeds = [site.home, office.home.replace("127.0.0.1", "localhost")];
  const options = { seeds, topic: "bird migration", goal: "forms", field: ["price=.price"], retries: 0 };
  const { id } = await server.crawl(options);
  await tab.goto(`${server.origin}/#token=${server.token}`);
  await browser.state("Done");

  const status = async () => (await server.get(`/${id}`)).status;
  const open = async (route) => {
    await tab.keyboard.press("Escape");
    await tab.evaluate((hash) => location.hash = hash, `#/crawls/${id}/${route}`);
  };
  const see = (text) => tab.getByText(text).first().waitFor();
  const dialog = tab.getByRole("dialog");
  const offered = (label) => dialog.getByLabel(label).locator("option").allTextContents();
  async function recrawl(budget = "") {
    await open("changes");
    await press("button", "Recrawl");
    await dialog.getByLabel("Most page requests").fill(budget);
    site.hits.length = office.hits.length = 0;
    await dialog.getByRole("button", { name: "Recrawl" }).click();
    await dialog.waitFor({ state: "detached" });
    await server.ended(id);
  }
  async function download() {
    const [file] = await Promise.all([tab.waitForEvent("download"), press("button", "Download")]);
    return { name: file.suggestedFilename(), bytes: Deno.readFileSync(await file.path()) };
  }
  const downloadRecords = async () => jsonLines(new TextDecoder().decode((await download()).bytes));

  await t.step("forms have one count everywhere, and are searched and filtered", async () => {
    assert.equal((await status()).forms, 2);
    await open("forms");
    await tab.getByRole("link", { name: /^Forms\s*2$/ }).waitFor();
    await see(/^2 forms/);
    await tab.getByRole("searchbox").fill("wading");
    await see(/^1 of 2 forms/);
    assert.deepEqual(await tab.locator(".record h2").allTextContents(), ["Bird migration atlas"]);
    await press("link", "Search boxes");
    await see("No form matches");
  });

  await t.step("the export starts from the tab, and offers only formats that work", async () => {
    await open("forms?type=search-box");
    await press("button", "Export");
    assert.deepEqual(await offered("Format"), ["JSON Lines", "CSV", "Parquet"]);
    await see("will hold 1 search box form.");
    assert.deepEqual((await downloadRecords()).map(({ type }) => type), ["search-box"]);
    for (const [route, what] of [["changes", "changes"], ["failures", "failures"], ["pages?kept=false", "rejected"]]) {
      await open(route);
      await press("button", "Export");
      assert.equal(await dialog.getByLabel("Records").inputValue(), what);
      assert.equal((await offered("Format")).includes("Atom"), what === "changes");
    }
  });

  await t.step("the export holds the search's results, or else everything", async () => {
    await open("pages?q=stopover");
    await press("button", "Export");
    assert.deepEqual(pathsOf(await downloadRecords()), ["/atlas", "/terns"]);
    await press("button", "Export");
    await see("will hold 2 pages that match “stopover”.");
    await dialog.getByLabel(/^Everything/).check();
    await see("will hold 5 pages.");
    assert.equal((await downloadRecords()).length, 5);
    await open("pages?kept=false&q=office&by=words");
    await press("button", "Export");
    assert.deepEqual((await downloadRecords()).map(({ title }) => title), ["Tax office"]);
  });

  await t.step("Markdown comes as a zip", async () => {
    await open("pages?q=warden");
    await press("button", "Export");
    await dialog.getByLabel("Format").selectOption("markdown");
    const { name, bytes } = await download();
    const zip = await fromBufferPromise(Buffer.from(bytes));
    const files = [];
    for await (const entry of zip.eachEntry()) {
      files.push([entry.fileName, (await (await zip.openReadStreamPromise(entry)).toArray()).join("")]);
    }
    assert.deepEqual([name, files.length], [`${id}-pages.zip`, 1]);
    assert.match(files[0].join("\n"), /\/hide\.md\n---\nurl: .*the warden counts waders/s);
  });

  await t.step("a download that breaks off says so, and saves nothing", async () => {
    await using broken = await serveSite({
      "*": ({ response }) => {
        response.writeHead(200, { "access-control-allow-origin": "*" });
        response.write("{}\n".repeat(1000), () => response.socket.end());
      },
    });
    const saved = [];
    tab.on("download", (file) => saved.push(file));
    await tab.route(/\/export\?/, (route) => route.continue({ url: broken.home }), { times: 1 });
    await open("pages");
    await press("button", "Export");
    await press("button", "Download");
    await dialog.getByRole("alert").getByText(/broke off .* no file was saved/).waitFor();
    assert.deepEqual(saved, []);
  });

  await t.step("a round in which every page fails does not read as one without changes", async () => {
    site.routes = { "/robots.txt": { status: 404 }, "*": { status: 500 } };
    await recrawl();
    await tab.locator(".round", { hasText: /6 pages failed.*500/ }).waitFor();
    await see("Not every page could be compared");
    assert.equal(await tab.getByText("No changes seen").count(), 0);
  });

  await t.step("a budget holds for a round of every page", async () => {
    site.routes = { ...FIRST };
    await recrawl("3");
    assert.equal(site.asked().length + office.asked().length, 3);
    await see("It revisited 3 pages, and found no change.");
  });

  await t.step("lines are paired by likeness, and only the words that differ are marked", async () => {
    Object.assign(site.routes, SECOND);
    await recrawl();
    const diff = tab.locator(".record", { hasText: "from the hide" }).locator(".diff");
    await diff.waitFor();
    const marksOf = (text) => diff.locator("tr", { hasText: text }).locator("del, ins").allTextContents();
    assert.deepEqual(await marksOf("warden"), ["nine", "high", "ten", "low"]);
    assert.equal(await diff.locator("tr:has(.added)", { hasText: "boardwalk" }).locator(".blank").count(), 1);
    assert.deepEqual(await marksOf("bring a lead"), ["not", "not"]);
    assert.deepEqual(await marksOf("大海"), ["春天", "北方", "秋天", "南方"]);
    assert.deepEqual(await marksOf("ทะเล"), ["ทะเล", "ภูเขา"]);
  });

  await t.step("a changed field shows its old and new value", async () => {
    await tab.locator(".field-changes").waitFor();
    assert.deepEqual(await tab.locator(".field-changes tbody tr > *").allTextContents(), [
      "price",
      "19 euros",
      "24 euros",
    ]);
  });

  await t.step("a page that went off topic is a change that says so", async () => {
    await tab.locator(".record", { hasText: "/terns" }).getByText("It is no longer about bird migration").waitFor();
  });

  await t.step("a gone page is not relevant and has no forms, until it is back", async () => {
    const counts = ({ relevant, topics, forms }) => [relevant, topics["bird migration"], forms];
    assert.deepEqual(counts(await status()), [3, 3, 1]);
    await open("forms");
    await see(/^1 form$/);
    site.routes["/atlas"] = FIRST["/atlas"];
    await recrawl();
    assert.deepEqual(counts(await status()), [4, 4, 2]);
    assert.deepEqual(browser.errors, []);
  });
});
