// Offline crawls of small generated sites. The margins are wide, so that they hold for any good weights.
import assert from "node:assert/strict";
import { parsePage } from "../../core/html/parse.ts";
import { createLearner } from "../../ml/learner/learner.ts";
import { seededRandom } from "../../ml/math/random.ts";
import { classifyAll } from "../../ml/replay/ground_truth.ts";
import { replay } from "../../ml/replay/replay.ts";
import { bestFirst } from "../../ml/strategies/best_first.ts";
import { learned } from "../../ml/strategies/learned.ts";
import { topicsOf } from "./small_web.ts";

const HOME = "http://a.test/";
const range = (count) => [...Array(count).keys()];
const listOf = (items) => `<ul>${items.map((item) => `<li>${item}</li>`).join("")}</ul>`;

/** A word that no dictionary has, and that is the same for one seed. */
function madeUp(seed) {
  const random = seededRandom(7919 * seed + 1);
  const pick = (letters) => letters[Math.floor(random() * letters.length)];
  return range(4).map(() => pick("bdgkmnprtvz") + pick("aiou")).join("");
}

/** Pages whose URLs, and by default whose anchors, say nothing of their subject. */
class Site {
  pages = new Map();
  subjects = new Map();

  constructor(readonly lang = "en", readonly space = " ") {}

  put(url, title, body) {
    this.pages.set(url, parsePage(`<html lang=${this.lang}><title>${title}</title><body>${body}`, url));
  }

  /** Adds a page of 120 words, drawn from `words` and a few of its own. Returns a link to it. */
  add(subject, words, { title = madeUp(this.pages.size), more = "" } = {}) {
    const id = this.pages.size;
    const url = `${HOME}${id}`;
    const random = seededRandom(id + 1);
    const vocabulary = [...words, ...range(5).map((i) => madeUp(1000 * (i + 1) + id))];
    const text = range(120).map(() => vocabulary[Math.floor(random() * vocabulary.length)]).join(this.space);
    this.put(url, title, `<main><h1>${title}</h1><p>${text}</p>${more}</main>`);
    this.subjects.set(url, subject);
    return `<a href="${url}">${title}</a>`;
  }

  addMany(count, subject, words) {
    return range(count).map(() => this.add(subject, words));
  }

  /** The subjects of the pages that a crawl fetched, and of those that it kept. */
  async crawl(topic, budget, strategyFor = learned) {
    const topics = topicsOf(topic);
    const strategy = strategyFor(topics);
    const all = await replay({ pages: this.pages, seeds: [HOME], budget, strategy, learner: createLearner(topics) });
    const subjectsOf = (pages) => pages.flatMap(({ url }) => this.subjects.get(url) ?? []);
    return { fetched: subjectsOf(all), kept: subjectsOf(all.filter(({ topics }) => topics.length)) };
  }
}

function assertCount(subjects, subject, least, most = Infinity) {
  const count = subjects.filter((other) => other === subject).length;
  assert(count >= least && count <= most, `${count} of "${subject}" in: ${subjects.join(" ")}`);
}

const CHAPTERS = {
  "Data types": "integer numeric boolean array timestamp precision cast range value column type",
  "Queries": "select join filter sort limit group subquery union row table result",
  "Roles": "user password grant privilege login owner member revoke access role permission",
  "Replication": "replication standby primary stream slot failover lag replica sender receiver promote",
  "Indexes": "btree hash scan unique partial key page lookup operator order index",
};

/** A manual with twelve pages in each chapter. `layout` writes a chapter's part of the table of contents. */
function manual(layout, chapters = CHAPTERS, site = new Site()) {
  const parts = Object.entries(chapters).map(([name, words]) => layout(name, site.addMany(12, name, words.split(" "))));
  site.put(HOME, "Manual", `<main><h1>Manual</h1><ul>${parts.join("")}</ul></main>`);
  return site;
}

const underLabel = (name, links) => `<li>${name}${listOf(links)}</li>`;
const underHeading = (name, links) => `</ul><h2>${name}</h2>${links.map((link) => `<p>${link}</p>`).join("")}<ul>`;

for (const [what, layout] of [["its chapter's label", underLabel], ["the heading over it", underHeading]]) {
  Deno.test(`a link inherits from ${what}`, async () => {
    const { fetched } = await manual(layout).crawl("replication", 13);
    assertCount(fetched, "Replication", 9);
  });
}

Deno.test("a long list of names is followed if a matching anchor led to it", async () => {
  const site = new Site();
  const sections = {
    News: "award event announce week campus story press today visit",
    Faculty: "faculty professor research teaching office publications interests phd department",
    Buildings: "room floor entrance parking map hall door lift hours",
  };
  const links = Object.entries(sections).map(([name, words]) => {
    const url = `${HOME}list${site.pages.size}`;
    site.put(url, "Overview", `<main>${listOf(site.addMany(150, name, words.split(" ")))}</main>`);
    return `<a href="${url}">${name}</a>`;
  });
  site.put(HOME, "Institute", `<main><h1>Institute</h1>${listOf(links)}</main>`);
  assertCount((await site.crawl("faculty", 60)).fetched, "Faculty", 40);
});

Deno.test("links in the navigation of relevant pages count for less than those in their content", async () => {
  const site = new Site();
  const words = CHAPTERS.Replication.split(" ");
  // Both kinds of link lead to the topic, so only their place tells them apart.
  const menu = `</main><nav>${listOf(site.addMany(20, "menu", words))}</nav><main>`;
  const content = listOf(site.addMany(20, "content", words));
  site.put(
    HOME,
    "Replication",
    `${menu}<h1>Notes</h1><p>${`${CHAPTERS.Replication}. `.repeat(8)}</p>${content}</main>`,
  );
  assertCount((await site.crawl("replication", 13)).fetched, "content", 9);
});

/** A manual whose chapter on replication has three more pages that lack the word. */
function manualWithUnnamedPages() {
  const site = new Site();
  const unnamed = site.addMany(3, "unnamed", CHAPTERS.Replication.split(" ").slice(1, 7));
  return manual(
    (name, links) => underLabel(name, name === "Replication" ? [...links, ...unnamed] : links),
    CHAPTERS,
    site,
  );
}

for (const strategy of [learned, bestFirst]) {
  Deno.test(`under ${strategy.name}, a page with none of the typed words belongs by its neighbours`, async () => {
    const { kept } = await manualWithUnnamedPages().crawl("replication", 100, strategy);
    assertCount(kept, "unnamed", 2);
    assertCount(kept, "Replication", 10);
    assert(kept.length <= 18, kept.join(" "));
  });
}

Deno.test("the truth of a comparison is the classifier's verdict, which knows a page's neighbours", async () => {
  const { pages, subjects } = manualWithUnnamedPages();
  const verdicts = await classifyAll(pages, topicsOf("replication"));
  const relevant = [...verdicts].flatMap(([url, { topics }]) => topics.length ? subjects.get(url) ?? [] : []);
  assertCount(relevant, "unnamed", 2);
  assert(relevant.length <= 18, relevant.join(" "));
});

const LANGUAGES = [{
  lang: "de",
  space: " ",
  topic: "Diagramm",
  // The typed word comes only inflected, or inside compounds.
  wanted: "Säulendiagramme und Kreisdiagramme",
  chapters: {
    "Drucken": "der die und Drucker Papier Seiten Ränder Vorschau Schacht Auftrag drucken",
    "Formeln": "der die und Summe Zellen Bezüge Funktionen rechnen Ergebnis Klammern Fehler",
    "Schriften": "der die und fett kursiv Größe Absätze Zeichen Vorlagen Farbe unterstreichen",
    "Säulendiagramme und Kreisdiagramme": "der die und Diagrammen Liniendiagramms Achsen Legende Datenreihen Gitter",
  },
}, {
  lang: "ja",
  space: "",
  topic: "グラフ",
  wanted: "グラフの作成",
  chapters: {
    "文書の印刷": "印刷を 用紙の 余白は プリンターで ページを 設定します。",
    "数式の入力": "数式を 関数の 合計は セルで 参照を 計算します。",
    "文字の書式": "文字を 段落の 太字は フォントで 下線を 変更します。",
    "グラフの作成": "グラフを グラフの 凡例は 系列で 目盛を 表示します。",
  },
}];

for (const { lang, space, topic, wanted, chapters } of LANGUAGES) {
  Deno.test(`in a manual in ${lang}, the chapter on "${topic}" is found and kept`, async () => {
    const site = manual(underLabel, chapters, new Site(lang, space));
    assertCount((await site.crawl(topic, 13)).fetched, wanted, 9);
    const { kept } = await site.crawl(topic, 100);
    assertCount(kept, wanted, 10);
    assert(kept.length <= 15, kept.join(" "));
  });
}
