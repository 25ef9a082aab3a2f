import assert from "node:assert/strict";
import { article, Monitor } from "../support/monitor.ts";

/** The alarms of each round, for a page that goes through these versions. */
async function alarmsOf(versions, options, pick = ({ summary }) => summary) {
  using monitor = new Monitor((round) => ({ "/": versions[round] }));
  await monitor.crawl(options);
  return await Array.fromAsync(versions.slice(1), async () => (await monitor.alarms()).map(pick));
}

Deno.test("only a tracked field counts, also in an attribute, and when it stops matching", async () => {
  const ware = (price, stock) =>
    article("Rope", `<p ${price ? `data-price="${price}"` : ""} class="stock">${stock}</p>`);
  const versions = [ware(5, "In stock"), ware(5, "Sold out"), ware(4, "Sold out"), ware(null, "In stock")];
  const options = { field: ["price=p@data-price", "stock=.stock"], track: ["price"] };
  assert.deepEqual(await alarmsOf(versions, options, ({ summary, fields }) => [summary, fields]), [
    [],
    [["price: 5 → 4", { price: { before: "5", after: "4" } }]],
    [["price: 4 → (not found)", { price: { before: "4", after: null } }]],
  ]);
});

Deno.test("in a list, new, vanished and changed rows count, and their order does not", async () => {
  const list = (...rows) =>
    article("Wares", rows.map(([name, price], n) => `<li><i>${n}</i> <b>${name}</b> <u>€${price}</u>`).join(""));
  const versions = [
    list(["Rope", 5], ["Flag", 7]),
    list(["Flag", 7], ["Rope", 5]),
    list(["Flag", 5], ["Rope", 7]),
    list(["Flag", 5], ["Rope", 7], ["Oar", 7]),
    list(["Rope", 7], ["Oar", 7]),
    list(),
  ];
  assert.deepEqual(await alarmsOf(versions, { item: "li", field: ["rank=i", "name=b", "price=u"], track: ["price"] }), [
    [],
    ["price of Flag: €7 → €5; price of Rope: €5 → €7"],
    ["New: Oar, €7"],
    ["Gone: Flag, €5"],
    ["price no longer matches; Gone: Rope, €7; Gone: Oar, €7"],
  ]);
});

Deno.test("a field that is not tracked is an alarm only when it stops matching", async () => {
  const versions = [`data-id="1"`, `data-id="2"`, ""].map((attribute) => article("Rope", `<hr ${attribute}>`));
  assert.deepEqual(await alarmsOf(versions, { field: ["id=hr@data-id"] }), [[], ["id: 2 → (not found)"]]);
});

Deno.test("a new page is an alarm if a tracked field has a value there", async () => {
  const links = `<a href="/rope">Rope</a> <a href="/blog">Blog</a>`;
  using monitor = new Monitor((round) =>
    round
      ? { "/": article("Home", links), "/rope": article("Rope", "<b>€5</b>"), "/blog": article("Blog") }
      : { "/": article("Home") }
  );
  await monitor.crawl({ maxDepth: 1, field: ["price=b"], track: ["price"] });
  assert.deepEqual((await monitor.alarms()).map(({ kinds, summary }) => [kinds, summary]), [[["new"], "New page: €5"]]);
});

Deno.test("in a chosen part every edit counts, even of a counter, and nothing outside it does", async () => {
  const versions = [["One", 3, "a"], ["Two", 3, "a"], ["Two", 4, "a"], ["Two", 4, "b"]].map(([name, views, id]) =>
    article(name) + `<footer id="${id}">${views} views</footer>`
  );
  assert.deepEqual(await alarmsOf(versions, { content: "#a" }), [
    [],
    ["3 views → 4 views"],
    ["The content selector no longer matches."],
  ]);
});

Deno.test("changing what is ignored raises no alarm", async () => {
  using monitor = new Monitor((round) => ({ "/": article("Quay", `<p class="tip">Tip</p><!-- ${round} -->`) }));
  await monitor.crawl();
  assert.deepEqual(await monitor.alarms({ ignore: [".tip"] }), []);
  assert.deepEqual(await monitor.alarms({ ignore: [] }), []);
});
