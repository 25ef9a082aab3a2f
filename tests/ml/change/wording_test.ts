import assert from "node:assert/strict";
import { compare, page } from "./pages.ts";

const shop = (line) => page(`<p>⟦€48→€48⟧</p>${line}`);

const NOISE = {
  viewers: [
    "⟦1 person is→14 people are⟧ looking at this right now",
    "⟦7→23⟧ Personen sehen sich diesen Artikel gerade an",
    "⟦7→23⟧ personnes regardent ce produit",
    "Сейчас смотрят ⟦2 человека→5 человек⟧",
    "現在⟦7→23⟧人がこの商品を見ています",
    "⟦7→23⟧명이 보고 있어요",
    "⟦1 osoba ogląda→5 osób ogląda⟧ ten produkt",
  ],
  counters: [
    "⟦4.5→4.6⟧ out of 5 stars (⟦120→122⟧ reviews)",
    "Antworten: ⟦3→4⟧ · Zugriffe: ⟦1.204→1.377⟧",
    "⟦27→31⟧ candidatures",
    "⟦1 review→2 reviews⟧",
    "Visto ⟦90→97⟧ veces",
    "閲覧数：⟦120→135⟧",
    "⟦١٢→١٥⟧ مشاهدة",
    `<span class="view-count">⟦9→12⟧ skatījumi</span>`,
    "<dl><dt>Views<dd>⟦340→388⟧<dt>Board<dd>Maps</dl>",
    "<table><tr><th>Topic<th>Replies<th>Views<tr><td>Old maps<td>⟦2→3⟧<td>⟦40→77⟧</table>",
  ],
  ages: ["⟦5 minuuttia→2 tuntia⟧ sitten", "⟦3 gün→1 hafta⟧ önce", "⟦3時間→2日⟧前", "Dodano ⟦wczoraj→2 dni temu⟧"],
  countdowns: [
    "Applications close in ⟦3→2⟧ days",
    "Angebot endet in ⟦2 Std. 14 Min.→48 Min.⟧",
    "La oferta termina en ⟦3 horas y 5 minutos→12 minutos⟧",
    "終了まで残り⟦3時間20分→1時間5分⟧",
    `<span id="countdown">⟦2 d. 4 val.→1 d. 9 val.⟧</span>`,
  ],
  "delivery dates": [
    "Order within ⟦5 hrs 23→46⟧ mins to get it by ⟦Monday, 28→Tuesday, 29⟧ December",
    "Lieferung bis ⟦Mi., 30.12.→Sa., 02.01.⟧",
    "Livraison ⟦demain→mardi 5 janvier⟧",
    "⟦12月28日(月)→1月5日(火)⟧にお届け",
  ],
};

const SIGNIFICANT = [
  "Cooking time: 1 hr ⟦20→45⟧ mins",
  "Orders are dispatched within ⟦24→72⟧ hours.",
  "Delivery takes ⟦2→10⟧ days",
  "Lieferung bis Montag für ⟦4,90→6,90⟧ €",
  "Download Atlas ⟦3.1→3.2⟧",
  "$19<sup>⟦99→49⟧</sup>",
  "在庫：⟦○→×⟧",
  "Lieferung ⟦bis Montag, 4. Januar→derzeit nicht möglich⟧",
  "Applications ⟦close in 1 day→closed⟧",
  "Save ⟦10→50⟧% - ends in ⟦4→3⟧ hrs",
  "Pre-order: ships ⟦4 January→15 June⟧",
  "<select><option>S<option>M⟦→ - Sold out⟧</select>",
  "The bill passed with ⟦310→301⟧ votes.",
  "The man was last seen ⟦3→8⟧ days ago near the harbour, police said.",
  "Review period: ⟦30→14⟧ days",
  "⟦2→3⟧ bedroom flat with sea views",
  "Capacity: ⟦40→25⟧ people",
  "Bis zu ⟦20→10⟧ Downloads",
  "Nur noch ⟦7→2⟧ auf Lager",
  "Only ⟦7→2⟧ left",
  "⟦在庫あり→在庫切れ⟧",
  "Archivist, grade ⟦5→6⟧ – 12 applicants",
  "The hearing is on ⟦Monday→Friday⟧.",
  "<table><tr><th>Room<th>Seats<th>Views<tr><td>Attic<td>⟦12→8⟧<td>40</table>",
];

for (const [kind, lines] of Object.entries(NOISE)) {
  Deno.test(`${kind} are noise in many languages`, () => {
    for (const line of lines) assert.equal(compare(shop(`<div>${line}</div>`)).significant, false, line);
  });
}

Deno.test("facts that are worded like noise are significant", () => {
  for (const line of SIGNIFICANT) assert(compare(shop(`<div>${line}</div>`)).significant, line);
});

Deno.test("teasers under their usual heading are noise, with their prices", () => {
  const cards = `<div><a href="/1">⟦Tau→Flagge⟧</a><p>⟦5→12⟧ €</p></div><div><a href="/2">Boje</a><p>⟦7→8⟧ €</p></div>`;
  assert.equal(compare(shop(`<h2>Kunden kauften auch</h2><div>${cards}</div>`)).significant, false);
});
