import assert from "node:assert/strict";
import { STOP_WORD_LANGUAGES } from "../../../core/text/stop_words.ts";
import { stemsOf } from "../../../core/text/stems.ts";
import { foldWord, wordsOf } from "../../../core/text/words.ts";

Deno.test("text is cut into words in scripts with and without spaces", () => {
  assert.deepEqual(wordsOf("l'été, F# et SQLの火山は多い。"), [
    "l",
    "été",
    "F#",
    "et",
    "SQL",
    "の",
    "火山",
    "は",
    "多い",
  ]);
  assert.deepEqual(wordsOf("ภูเขาไฟระเบิด"), ["ภูเขาไฟ", "ระเบิด"]);
  assert.equal(wordsOf("火山".repeat(2000)).join(""), "火山".repeat(2000));
});

Deno.test("case, width and optional marks are folded, and marks that change a word are kept", () => {
  assert.deepEqual(["CAFÉ", "ＳＱＬ", "ｸﾞﾗﾌ", "サーバー", "كِتَاب"].map(foldWord), [
    "cafe",
    "sql",
    "グラフ",
    "サーバ",
    "كتاب",
  ]);
  for (const word of ["バス", "キー", "किताब", "ไม้", "화산"]) assert.equal(foldWord(word), word);
});

Deno.test("stop words and endings go by the language", () => {
  assert.deepEqual(stemsOf("die Häuser", "de"), ["haus"]);
  assert.deepEqual(stemsOf("the die casts", "en"), ["die", "cast"]);
  assert.deepEqual(stemsOf("les chevaux", "fr"), ["cheval"]);
  assert.deepEqual(stemsOf("о вулканах and backups", "ru"), ["вулкан", "backup"]);
  assert.deepEqual(stemsOf("グラフを表示しています", "ja"), ["グラフ", "表示"]);
});

Deno.test("every language gives stems, with or without a stemmer", () => {
  for (const language of [...STOP_WORD_LANGUAGES, "ne", "sr", "ta", "yi", "xx", ""]) {
    assert.deepEqual(stemsOf("2024", language).length, 1, language);
  }
});
