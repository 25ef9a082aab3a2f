import assert from "node:assert/strict";
import { collection } from "../support/collection.ts";

Deno.test("words are found in every script, whatever their width, marks and endings", async () => {
  using pages = await collection({
    en: "The arctic terns migrate. One came to the café.",
    de: { lang: "de", text: "Die Größe der Achsenbeschriftung ändern Sie in den Häusern mit der Maus." },
    es: { lang: "es", text: "Aquí está la información sobre los pájaros que viven en el río." },
    ru: { lang: "ru", text: "Перелётные птицы возвращаются весной." },
    el: { lang: "el", text: "Ο δρόμος προς τη θάλασσα." },
    ar: "هذا كِتَاب جديد",
    ja: "グラフの軸をダブルクリックすると、東京都の目盛りを編集できます。",
    zh: "候鸟每年春天飞回北方的湿地。",
    th: "นกอพยพบินกลับมาทุกฤดูใบไม้ผลิ",
    ko: "철새들은 봄에 낙동강하구로 돌아옵니다.",
  });
  const queries = {
    en: ["TERN", "migrating", "cafe", "ｔｅｒｎ"],
    de: ["Grösse", "Haus", "Achse", "Beschriftungen", "Mausgröße"],
    es: ["informacion", "pájaro"],
    ru: ["птица", "перелетные"],
    el: ["ΔΡΟΜΟΣ"],
    ar: ["كتاب", "الكتاب"],
    ja: ["ｸﾞﾗﾌ", "グラフの軸を編集する方法", '"京都"', "クリック"],
    zh: ["候鸟什么时候飞回北方", "鸟"],
    th: ["นกอพยพกลับมาเมื่อไร"],
    ko: ["철새", "하구"],
  };
  for (const [name, list] of Object.entries(queries)) {
    for (const query of list) assert.equal((await pages.found(query))[0], name, query);
  }
});

Deno.test("names in code stay whole", async () => {
  using pages = await collection({
    plus: "Written in C++, with snake_case names and a readFile call.",
    sharp: "Written in C#.",
    plain: "Vitamin C, in the case of a snake case bite.",
  });
  const expected = { "C++": "plus", "c#": "sharp", C: "plain", snake_case: "plus", "snake_c*": "plus", file: "plus" };
  for (const [query, name] of Object.entries(expected)) assert.deepEqual(await pages.found(query), [name], query);
  assert.deepEqual(await pages.found("snake -snake_case"), ["plain"]);
});

Deno.test("keywords must all be there if they can, and a question ranks pages that have any", async () => {
  using pages = await collection({
    both: { title: "Arctic", text: "Tern colonies." },
    phrase: "The arctic tern flies from pole to pole.",
    goose: "An arctic goose.",
    ja: "東京の渡り鳥",
  });
  assert.deepEqual((await pages.found("the arctic tern")).sort(), ["both", "phrase"]);
  assert.deepEqual(await pages.found("goose unheard"), ["goose"]);
  assert.deepEqual(await pages.found("where does the arctic tern fly"), ["phrase", "both", "goose"]);
  assert.deepEqual(await pages.found('"arctic terns"'), ["phrase"]);
  assert.deepEqual(await pages.found('"tern arctic"'), []);
  assert.deepEqual(await pages.found('arctic -"pole to pole" -goos*'), ["both"]);
  assert.deepEqual(await pages.found("colonie*"), ["both"]);
  assert.deepEqual(await pages.found("東京 -渡り鳥"), []);
});

Deno.test("paging gives every match once, with their count", async () => {
  using pages = await collection(
    Object.fromEntries(
      Array.from({ length: 450 }, (_, n) => [n, `${"tern ".repeat(1 + n % 7)}${"mud ".repeat(n % 11)}`]),
    ),
  );
  const seen = [];
  for (let cursor = 0; cursor !== null;) {
    const { items, next, total } = await pages.search("tern", { limit: 100, cursor });
    assert.equal(total, 450);
    seen.push(...items);
    cursor = next;
  }
  assert.equal(new Set(seen.map(({ url }) => url)).size, 450);
  assert(seen.every(({ score }, i) => i === 0 || score <= seen[i - 1].score));
});

Deno.test("a snippet shows the rarest words together, and cuts no word or character", async () => {
  const mud = "the mud and the sand ".repeat(400);
  using pages = await collection({
    short: "Gulls  stay\nin C++.",
    long: `${mud}a tern, ${mud}the arctic tern ${mud}`,
    late: `${"the tide ".repeat(30_000)}godwit`,
    astral: { title: "Heron", text: `a${"𝐚".repeat(2000)}` },
    de: { lang: "de", text: "Hier steht die Achsenbeschriftung." },
  });
  const marked = async (query) => {
    const [{ snippet, highlights }] = (await pages.search(query)).items;
    return highlights.reduceRight(
      (text, [from, to]) => `${text.slice(0, from)}[${text.slice(from, to)}]${text.slice(to)}`,
      snippet,
    );
  };
  assert.equal(await marked("gull c++"), "[Gulls] stay in [C++].");
  assert.match(await marked("arctic tern"), /^…((the|mud|and|sand) )+\[arctic\] \[tern\]( (the|mud|and|sand))+…$/);
  assert.match(await marked("godwit"), /^…[a-z ]{100,200} \[godwit\]$/);
  assert((await marked("heron")).isWellFormed());
  assert.equal(await marked("Achse"), "Hier steht die [Achsenbeschriftung].");
});
