import assert from "node:assert/strict";
import { checkOptions, parseGivenOptions } from "../../../core/config/options.ts";
import { makePlan } from "../../../core/config/plan.ts";

Deno.test("numbers may come as text with a unit, and nothing is filled in", () => {
  assert.deepEqual(
    parseGivenOptions({ delay: "250ms", timeout: "2m", maxBytes: "1.5 MB", maxPages: "10_000", include: "/a/*" }),
    { delay: 0.25, timeout: 120, maxBytes: 1_500_000, maxPages: 10_000, include: ["/a/*"] },
  );
});

Deno.test("a value that makes no sense is refused", () => {
  const wrong = {
    maxPages: ["0", "1.5", "1,00", "1 0", ""],
    delay: ["-1", "5parsecs", "99d"],
    header: ["no colon", "A: b\r\nC: d", "Host: x"],
  };
  for (const [name, values] of Object.entries(wrong)) {
    for (const value of values) assert.throws(() => parseGivenOptions({ [name]: value }), new RegExp(name), value);
  }
});

Deno.test("region shares are checked, each alone and all together", () => {
  const problemOf = (...regionShare) => () => checkOptions({ regionShare }, (name) => name);
  for (const value of ["30", "=30", "uk", "uk=", "uk=-5", "uk=half", "a b=5", "uk/x=5"]) {
    assert.throws(problemOf(value), /regionShare: expected SUFFIX=PERCENT/, value);
  }
  for (const value of ["example.org=5", "localhost=5", "10.0.0.1=5"]) {
    assert.throws(problemOf(value), /is not a public suffix/, value);
  }
  assert.throws(problemOf("uk=10", ".UK=20"), /"uk" is given twice/);
  assert.throws(problemOf("uk=60", "de=40.5"), /add up to 100.5%/);
  const regionShare = ["uk=0.2", "co.uk=83.9%", "рф=15.9"];
  assert.deepEqual(problemOf(...regionShare)(), { regionShare });
  assert.deepEqual(problemOf("")(), { regionShare: [] });
});

Deno.test("given options are laid over stored ones, but the topic and strategy cannot change", () => {
  const stored = makePlan({ topic: ["birds=bird migration"], delay: 2, exclude: ["/old/*"] });
  assert.equal(stored.strategy, "learned");
  assert.deepEqual(makePlan(parseGivenOptions({ maxPages: 5, exclude: "" }), stored), {
    ...stored,
    maxPages: 5,
    exclude: [],
  });
  assert.throws(() => makePlan({ topic: ["fish"] }, stored), /holds a crawl with the topic "birds"/);
  assert.throws(() => makePlan({ strategy: "breadth-first" }, stored), /holds a learned crawl/);
});

Deno.test("topics must be usable", () => {
  assert.throws(() => makePlan({ strategy: "best-first" }), /add --topic/);
  assert.throws(() => makePlan({ topic: ["a=x", "a=y"] }), /Two topics are named "a"/);
  assert.throws(() => makePlan({ topic: ["?!"] }), /has no words/);
  assert.throws(
    () => makePlan({ topic: ["birds"], examples: [{ url: "a.org", topics: ["fish"] }] }),
    /names the topic "fish"/,
  );
});
