import assert from "node:assert/strict";
import * as fc from "fast-check";
import { topicFromText } from "../../../core/config/topic.ts";
import { analyzersFor } from "../../../ml/text/analyzer.ts";
import { queryTermsOf, queryWordsOf } from "../../../ml/text/query.ts";
import { termsOf } from "../../../ml/text/terms.ts";

const wordsOf = (typed) => queryWordsOf([topicFromText(typed)]);

/** The typed words whose terms a text gives. */
function found(typed, language, text) {
  const terms = analyzersFor(wordsOf(typed))(language).termsOf(text);
  return wordsOf(typed).filter((word) => terms.includes(termsOf(word)[0])).join(" ");
}

Deno.test("typed words lose the stop words of their language", () => {
  const cases = {
    "Diagramme und Achsen": "Diagramme Achsen",
    "die Geschichte der Stadt": "Geschichte Stadt",
    "Import und Export": "Import Export",
    "Recht und Ordnung": "Recht Ordnung",
    "グラフと軸": "グラフ 軸",
    "les bases de données": "bases données",
    "recetas de cocina": "recetas cocina",
    "historia de la música": "historia música",
    "вулканы и землетрясения": "вулканы землетрясения",
    "ねこ と 病気": "ねこ 病気",
    "火山和地震": "火山 地震",
    "depremler ve volkanlar": "depremler volkanlar",
    "ज्वालामुखी और भूकंप": "ज्वालामुखी भूकंप",
  };
  for (const [typed, kept] of Object.entries(cases)) {
    assert.equal(wordsOf(typed).join(" "), kept);
    assert.deepEqual([...queryTermsOf(topicFromText(typed)).keys()], termsOf(kept));
  }
});

Deno.test("English words stay, though they are stop words elsewhere", () => {
  const cases = ["die casting", "war", "Peloponnesian war triremes", "ai chatbots", "elf binaries", "red hat linux"];
  for (
    const typed of [
      ...cases,
      "generative ai chatbots",
      "kerberos MIT keytabs",
      "vitamin c serums",
      "Gödel war",
      "kubernetes go linters",
    ]
  ) {
    assert.equal(wordsOf(typed).join(" "), typed);
  }
});

Deno.test("a query word is found in its other forms", () => {
  const cases = [
    ["de", "Häuser", "in einem Haus"],
    ["fr", "cheval", "L'élevage des chevaux"],
    ["fr", "donnees", "les données"],
    ["ru", "вулканы", "Извержение ВУЛКАНА"],
    ["ru", "backups", "Создание backup"],
    ["ar", "بركان", "الزلزال والبُرْكَان"],
    ["he", "ספר", "קראתי בַּסֵּפֶר"],
    ["tr", "ışık", "IŞIKLARIN hızı"],
    ["hi", "किताब", "किताबों की दुकान"],
    ["ko", "화산과", "화산이 폭발했다"],
    ["ko", "새", "새가 날아간다"],
    ["th", "ภูเขาไฟ", "ภูเขาไฟระเบิดเมื่อวานนี้"],
    ["zh", "火山", "日本有很多活火山"],
    ["ja", "エディター", "数式エディタを開く"],
    ["ja", "エディタ", "数式エディターを開く"],
    ["ja", "グラフ", "ｸﾞﾗﾌの種類"],
    ["ja", "ねこ", "ねこが好き"],
    ["en", "グラフ", "Inserts a chart: 円グラフの挿入"],
    ["ja", "sql", "ＳＱＬを実行"],
  ];
  for (const [language, typed, text] of cases) assert.equal(found(typed, language, text), typed);
});

Deno.test("a query word is found inside compounds, and not inside other words", () => {
  const cases = [
    ["de", "Diagramme", "Säulendiagramm", "Diagonale"],
    ["de", "Datenbank Abfrage", "Datenbankabfragen", "Daten"],
    ["de", "Achsen", "Achsenbeschriftung", "wachsen Sachsen"],
    ["ja", "データベース", "データベースファイル", "データ"],
    ["ja", "グラフ", "円グラフ", "パラグラフとグラフィック"],
    ["ja", "鳥", "野鳥の観察", "鳥取"],
    ["ko", "화산", "활화산에서", "화요일"],
    ["en", "search", "textsearch", "research"],
    ["en", "star", "StarOffice", "start starling mustard restart"],
    ["en", "tables", "parseHTMLTable", "stable portable tablet"],
  ];
  for (const [language, typed, compound, other] of cases) {
    assert.equal(found(typed, language, compound), typed);
    assert.equal(found(typed, language, other), "");
  }
});

Deno.test("a form gives the canonical term alone, and a compound its own term first", () => {
  const german = analyzersFor(["Diagramme"])("de");
  const [own] = analyzersFor([])("de").termsOf("Säulendiagramme");
  assert.deepEqual(german.termsOf("mit den Diagrammen"), termsOf("Diagramme"));
  assert.deepEqual(german.termsOf("das Säulendiagramm"), [own, ...termsOf("Diagramme")]);
});

Deno.test("an English query word is not found in another language's stop word", () => {
  assert.equal(found("die casting", "de", "die Katze"), "");
  assert.equal(found("die casting", "en", "a steel die"), "die");
});

Deno.test("English pages give the terms of the plain tokeniser", () => {
  const text = "The LOCKING of Cafés' tables in C++, when replicas restart";
  assert.deepEqual(analyzersFor(["locks", "table"])("en").termsOf(text), termsOf(text));
});

Deno.test("any text in any language gives 24-bit terms, and a limit gives the first of them", () => {
  const analyzers = analyzersFor(["Diagramme", "グラフ", "a"]);
  const languages = fc.constantFrom("", "xx", "en", "de", "ja", "ar", "tr", "hi", "el", "ko");
  fc.assert(
    fc.property(fc.string({ unit: "grapheme", maxLength: 100 }), languages, fc.nat(20), (text, language, limit) => {
      const terms = analyzers(language).termsOf(text);
      assert.ok(terms.every((term) => term > 0 && term < 2 ** 24));
      assert.deepEqual(analyzers(language).termsOf(text, limit), terms.slice(0, limit));
    }),
    { seed: 1 },
  );
});
