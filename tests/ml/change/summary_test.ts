import assert from "node:assert/strict";
import { compare, page } from "./pages.ts";

const declared = (...things) => page(`<script type="application/ld+json">${JSON.stringify(things)}</script>`);
const product = (name, offer) => ({ "@type": "Product", name, offers: { "@type": "Offer", ...offer } });

Deno.test("a summary has the edits that matter, and not the noise beside them", () => {
  const cases = {
    "€19.99 → €17.49": "<p>€⟦19.99→17.49⟧</p><p>⟦3→9⟧ people are looking at this</p>",
    "A ticket for the ferry costs [12 → 19] euros.": "<p>A ticket for the ferry costs ⟦12→19⟧ euros.</p>",
    "…2 hours ago: lockers cost [£2 → £3].": "<p>Updated ⟦9 days→2 hours⟧ ago: lockers cost £⟦2→3⟧.</p>",
    "Bags and coats are [+ not] allowed inside.": "<p>Bags and coats are ⟦→not ⟧allowed inside.</p>",
    "Booth: $9 → $8":
      "<p>$1</p><p>Prices by the day, for members of the library and their guests:</p><h3>Booth</h3><p>$⟦9→8⟧</p>",
    "Added: Holidays / We close in August.": "⟦→<h2>Holidays</h2><p>We close in August.</p>⟧",
    "Changed in the markup: script": "<script>track(⟦1→2⟧)</script>",
  };
  for (const [summary, html] of Object.entries(cases)) assert.equal(compare(page(html)).summary, summary);
});

Deno.test("a summary is one short line, however much has changed", () => {
  const rows = Array.from(
    { length: 90 },
    (_, n) => `<h2>Room ${n}</h2><pre>Fee\t⟦€4→€5\u202e⟧ ${"😀".repeat(n)}</pre>`,
  );
  const { summary } = compare(page(rows.join("")));
  assert.match(summary, /^[^\p{Cc}\p{Cs}\u202e]{20,240}$/u);
  assert.match(summary, /; and \d+ more$/);
});

Deno.test("a diff leads with the edits that matter", () => {
  const { diff } = compare(page("<p>⟦3→9⟧ views</p><h2>Fees</h2><p>A day pass is ⟦£4→£5⟧.</p>"));
  assert.match(diff, /^ {2}Fees\n- A day pass is £4\.\n\+ A day pass is £5\.\n…\n.*\n- 3 views/);
});

Deno.test("a declared price or availability is significant though no word changes", () => {
  const cases = {
    "Availability: in stock → out of stock": declared(
      product("Map", { availability: "https://schema.org/⟦In→OutOf⟧Stock" }),
    ),
    "Price: 5.00 EUR → 4.50 EUR": declared(product("Map", { price: "⟦5→4.5⟧", priceCurrency: "EUR" })),
    "Price of Pen: 1.00 → 2.00": declared(product("Map", { price: 5 }), product("Pen", { price: "⟦1→2⟧" })),
    "Availability: in stock → sold out": page(
      `<div itemscope itemtype="https://schema.org/Offer"><link itemprop="availability" href="⟦InStock→SoldOut⟧"></div>`,
    ),
    "Availability: in stock → discontinued": declared(
      { "@type": "Product", offers: { "@id": "#all" } },
      {
        "@id": "#all",
        "@type": "AggregateOffer",
        offers: [{ "@type": "Offer", availability: "⟦InStock→Discontinued⟧" }],
      },
    ),
    "Price: 5.00 → 6.00": page(`<meta property="product:price:amount" content="⟦5→6⟧">`),
  };
  for (const [summary, html] of Object.entries(cases)) {
    const change = compare(html);
    assert.deepEqual([change.significant, change.summary, change.kinds[0]], [true, summary, "content"]);
  }
});

Deno.test("other declared changes are not significant", () => {
  const pages = [
    declared(
      product("Map", {
        price: "⟦5→5.00⟧",
        priceValidUntil: "2030-01-0⟦1→2⟧",
        availability: "⟦http://schema.org/→⟧InStock",
      }),
    ),
    declared(product("Reading room", { price: 5 }), product("A teaser", { price: "⟦1→2⟧" })),
    declared(product("Map", { price: 5 }), product("⟦Pen→Ink⟧", { price: "⟦1→2⟧" })),
  ];
  for (const html of pages) assert.equal(compare(html).significant, false, html);
});
