import assert from "node:assert/strict";
import { kindsOf } from "../../../ml/change/kinds.ts";
import { tokensOf } from "../../../ml/change/tokens.ts";

const PHRASES = {
  age: ["3 days ago", "about an hour ago", "5m ago", "il y a 2 jours", "hace 3 horas", "3天前", "5 минут назад"],
  counter: ["1.2k views", "Visitors: 10,482", "14 people are viewing", "Aufrufe: 90"],
  opaque: ["9f8e7d6c", "123e4567-e89b-12d3-a456-426614174000", "1798174534"],
  clock: ["09:15:02", "2026-12-25T04:55:34Z", "0.031 seconds"],
  money: ["$1,299.00", "12 euros", "15%"],
  date: ["3rd March 2027", "Oct 11, 2023", "2027-03-04", "Friday", "9:30 pm"],
  version: ["v2.10.1"],
  number: ["0123456789", "42"],
  word: ["long ago", "defaced", "Straße"],
};

for (const [kind, phrases] of Object.entries(PHRASES)) {
  Deno.test(`tokens of the kind "${kind}" are known by their phrase`, () => {
    for (const phrase of phrases) {
      assert.deepEqual(new Set(kindsOf(tokensOf(phrase), { text: phrase, counters: [] })), new Set([kind]), phrase);
    }
  });
}
