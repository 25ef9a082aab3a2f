import assert from "node:assert/strict";
import { searchMenus } from "../../../ml/queries/menus.ts";
import { estimateRelevance } from "../../../ml/queries/record_ranking.ts";
import { bestWord } from "../../../ml/queries/words.ts";

const record = (text, more = {}) => ({
  words: text.split(" "),
  rowWords: text.split(" "),
  seen: 1,
  rowScore: 0,
  relevance: 1,
  ...more,
});
const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));
const SHAPE = { pageSize: 10, cutOff: 40 };

Deno.test("the next word is one whose records are relevant and were seldom seen, and whose list is not cut off", () => {
  const others = [
    ...times(1, () => record("rare")),
    ...times(300, () => record("everywhere")),
    ...times(20, () => record("worn", { seen: 4 })),
    ...times(20, () => record("astray", { relevance: 0.1 })),
  ];
  const records = [...others, ...times(15, () => record("fresh"))];
  assert.equal(bestWord(records, new Set(), SHAPE), "fresh");
  assert.notEqual(bestWord(records, new Set(["fresh"]), SHAPE), "fresh");
});

Deno.test("a row ranks by its likeness to the records that proved relevant", () => {
  const fetched = times(
    10,
    (n) => n % 2 ? record(`wing nest x${n}`, { pageScore: 0.9 }) : record(`oven loaf x${n}`, { pageScore: 0.02 }),
  );
  const [bird, bread] = [record("nest egg"), record("loaf crust")];
  estimateRelevance([...fetched, bird, bread], ["bird"], (word) => word);
  assert(bird.relevance > 3 * bread.relevance);
});

Deno.test("menus are combined only if they change the set, also where lists are cut off or a choice is required", () => {
  const menu = (name, ...values) => ({ name, label: "", choices: values.map((value) => ({ value, label: value })) });
  const menus = [menu("x", "up", "down", "odd"), menu("a", "", "0", "1", "2"), menu("b", "", "0", "1", "2", "3")];
  for (const isRequired of [false, true]) {
    const found = new Set();
    const search = searchMenus(menus, { x: "up", a: "", b: "" });
    const combinations = [];
    for (let step = search.next(); !step.done;) {
      const { values: { x, a, b }, isTest } = step.value;
      const fits = (value, own) => value ? value === `${own}` : !isRequired;
      const all = times(60, (n) => n).filter((n) => fits(a, n % 3) && fits(b, n % 4));
      const keys = new Set((x === "up" ? all : all.reverse()).slice(0, 10));
      for (const key of keys) found.add(key);
      if (!isTest) combinations.push(x);
      step = search.next({ keys, isComplete: true });
    }
    assert.equal(found.size, 60);
    assert.deepEqual(combinations, times(12, () => "up"));
  }
});
