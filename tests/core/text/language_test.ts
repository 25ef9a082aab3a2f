import assert from "node:assert/strict";
import { languageOf } from "../../../core/text/language.ts";

const SENTENCES = {
  en: "The volcano is one of the highest in the country, and it has been quiet for a century.",
  de: "Der Vulkan ist einer der höchsten des Landes und seit einem Jahrhundert nicht mehr ausgebrochen.",
  fr: "Le volcan est un des plus hauts du pays, et il ne s'est pas réveillé depuis un siècle.",
  es: "El volcán es uno de los más altos del país, y no se ha despertado desde hace un siglo.",
  it: "Il vulcano è uno dei più alti del paese, e non si è svegliato da un secolo.",
  tr: "Bu yanardağ ülkenin en yüksek dağlarından biri ve bir asır kadar sessiz, ama çok tehlikeli.",
  ru: "Этот вулкан один из самых высоких в стране, и он не просыпался уже сто лет.",
  uk: "Цей вулкан є одним із найвищих, але він спить, і ніхто не знає, коли та як це зміниться, або чому.",
  ar: "هذا البركان من أعلى البراكين في البلاد ولم يثر منذ قرن.",
  hi: "यह ज्वालामुखी देश में सबसे ऊँचा है और एक सदी से शांत है।",
  th: "ภูเขาไฟลูกนี้สูงที่สุดในประเทศ",
  ko: "이 화산은 나라에서 가장 높다.",
  zh: "这座火山是全国最高的火山之一。",
  ja: "LibreOffice Calc でグラフを作成します。",
};

Deno.test("a page's language is found, whether it declares that one, none or English", () => {
  for (const [language, text] of Object.entries(SENTENCES)) {
    for (const declared of [language, "", "en-US"]) assert.equal(languageOf(declared, text), language);
  }
});

Deno.test("an untranslated page is English, whatever it declares", () => {
  for (const declared of ["de", "ja"]) assert.equal(languageOf(declared, SENTENCES.en), "en");
});

Deno.test("a text that says too little has the declared language, or else English", () => {
  assert.equal(languageOf("DE_at", "Impressum"), "de");
  assert.equal(languageOf("nb-NO", ""), "no");
  assert.equal(languageOf("ja", "目次"), "ja");
  assert.equal(languageOf("bg", "Вулкан"), "bg");
  for (const declared of ["", "{{lang}}", "x-default", "constructor"]) assert.equal(languageOf(declared, "404"), "en");
});

Deno.test("a few foreign names don't change a page's language", () => {
  assert.equal(languageOf("en", `Fuji (富士山). ${SENTENCES.en}`), "en");
});
