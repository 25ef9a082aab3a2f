import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { deflateSync } from "node:zlib";
import { AI_USES } from "../../../core/rights/uses.ts";
import { column, draw, lockedPdf, pdf, readFile } from "../../support/documents.ts";

const read = (...made) => readFile("file.pdf", pdf(...made));
const utf16 = (text) => Buffer.from(text, "utf16le").swap16();

const LEFT = [
  "Godwits leave the estuary in March and",
  "fly north without a pause until they reach",
  "the mudflats, where they feed for a fort-",
  "night before they start on the second leg",
];
const RIGHT = [
  "of a journey that ends on the tundra and",
  "is the longest one that any well-known",
  "bird makes, though some other well-",
  "known waders come close.",
];
const JOINED = "Godwits leave the estuary in March and fly north without a pause until they reach the mudflats, " +
  "where they feed for a fortnight before they start on the second leg of a journey that ends on the tundra and is " +
  "the longest one that any well-known bird makes, though some other well-known waders come close.";

Deno.test("columns are read one after the other, in whatever order they are drawn", async () => {
  const title = draw("The long flight of the bar-tailed godwit", 120, 60, { size: 18 });
  const [left, right] = [column(LEFT, 50, 100), column(RIGHT, 260, 100)];
  const orders = [[title, left, right], [right, left, title], [title, left.map((line, index) => line + right[index])]];
  for (const page of orders) {
    assert.equal((await read([page])).markdown, `# The long flight of the bar-tailed godwit\n\n${JOINED}`);
  }
});

Deno.test("a paragraph goes on over a page's end, its footnote, and heads that change with the chapter", async () => {
  const framed = (chapter, number, ...body) => [
    draw(`Page ${number} of 4`, 280, 770, { size: 8 }),
    draw(`${chapter} ${number}`, 50, 30),
    ...body,
  ];
  const same = ["The count was made at dawn.", "No bird was ringed."];
  const { text } = await read([
    framed("Spring", 1, column(LEFT, 50, 100), draw("1 As seen in 1990.", 50, 700, { size: 7 })),
    framed("Summer", 2, column(RIGHT, 50, 100)),
    framed("Autumn", 3, column(same, 50, 100)),
    framed("Winter", 4, column(same, 50, 100)),
  ]);
  assert.equal(text.replaceAll("\n", " "), [JOINED, "1 As seen in 1990.", ...same, ...same].join(" "));
  assert.equal(text.split("\n")[0], JOINED);
});

Deno.test("headings, lists, tables, listings and links keep their form", async () => {
  const rows = [["Route", "Fare", "Time"], ["North pier", "12", "07:00"], ["Island", "19", "09:30"]];
  const cells = rows.map((row, y) => row.map((text, x) => draw(text, 50 + 100 * x, 190 + 14 * y)));
  const { markdown, links } = await read([[
    draw("Ferries", 50, 60, { size: 20 }),
    draw("See the timetable", 50, 90),
    column(["\x95 Bring a coat.", "\x95 Keep <b> and *this* as typed."], 50, 120),
    draw("Fares", 50, 165, { font: "Bold" }),
    cells,
    draw("if (late) {", 50, 260, { font: "Code" }) + draw("wait();", 61, 272, { font: "Code" }),
  ]], { page: "/Annots [<< /Subtype /Link /Rect [86 705 140 722] /A << /S /URI /URI (../times) >> >>]" });
  assert.equal(
    markdown,
    `# Ferries

See the [timetable](http://site.test/times)

- Bring a coat.
- Keep \\<b> and \\*this\\* as typed.

## Fares

| Route | Fare | Time |
| --- | --- | --- |
| North pier | 12 | 07:00 |
| Island | 19 | 09:30 |

\`\`\`
if (late) {
  wait();
\`\`\``,
  );
  assert.deepEqual(links.map(({ url, anchor }) => [url, anchor]), [["http://site.test/times", "timetable"]]);
});

Deno.test("Chinese and Japanese are read through predefined CMaps, also in vertical writing", async () => {
  const textOf = async (...page) => (await read([page])).text;
  assert.equal(await textOf(draw(Buffer.from("93fa967b8cea", "hex"), 50, 50, { font: "ShiftJis" })), "日本語");
  const chinese = ["候鸟每年春天飞", "向北方。"];
  assert.equal(await textOf(column(chinese.map(utf16), 50, 50, { font: "Chinese" })), chinese.join(""));
  const japanese = ["鳥は春になると北", "の国へ帰ります。"];
  const upright = japanese.map((line, index) => draw(utf16(line), 500 - 16 * index, 50, { font: "Vertical" }));
  assert.equal(await textOf(upright), japanese.join(""));
});

Deno.test("right-to-left text comes in the order of reading, with its numbers and Latin words", async () => {
  const backwards = (word) => [...word].reverse().map((letter) => String.fromCharCode(letter.charCodeAt(0) - 0x550));
  const seen = [".", backwards("שקלים"), " 12.5 ", backwards("עולה"), " New York ", backwards("אל"), " "];
  const line = [...seen, backwards("כרטיס")].flat().join("");
  assert.equal((await read([draw(line, 200, 50, { font: "Hebrew" })])).text, "כרטיס אל New York עולה 12.5 שקלים.");
});

Deno.test("a turned page is read, and a watermark is not", async () => {
  const watermark = `q 0.7 0.7 -0.7 0.7 300 -400 cm ${draw("DRAFT", 400, 300, { size: 60 })} Q\n`;
  const turned = ["q 0 1 -1 0 800 0 cm\n", column(LEFT.slice(0, 2), 50, 300), "Q\n"];
  assert.equal((await read([[watermark, turned]])).text, LEFT.slice(0, 2).join(" "));
});

Deno.test("title, authors and date come from the file, unless a program has filled them in", async () => {
  const page = [draw("Tide tables", 50, 50, { size: 20 }), column(LEFT, 50, 100)];
  const facts = async (options) => {
    const { title, authors, published } = await read([page], options);
    return [title, authors, published];
  };
  const info = `/Title <feff${utf16("Gezeiten für März").toString("hex")}> /Author (Ana Ruiz and Li Wei; Berg, Ola)
    /CreationDate (D:20240305081500+01'00')`;
  assert.deepEqual(await facts({ info }), [
    "Gezeiten für März",
    ["Ana Ruiz", "Li Wei", "Berg, Ola"],
    "2024-03-05T08:15:00+01:00",
  ]);
  const stock = "/Title (Microsoft Word - draft3.doc) /Author (Administrator)";
  assert.deepEqual(await facts({ info: stock }), ["Tide tables", [], undefined]);
  const xmp = `<x:xmpmeta><rdf:Description xmp:CreateDate="2023-01-02"><dc:title><rdf:li>Tides</rdf:li></dc:title>
    <dc:creator><rdf:li>Li Wei</rdf:li></dc:creator></rdf:Description></x:xmpmeta>`;
  const objects = [`<< /Length ${xmp.length} >>\nstream\n${xmp}\nendstream`];
  assert.deepEqual(await facts({ objects }), ["Tides", ["Li Wei"], "2023-01-02"]);
});

Deno.test("a PDF's XMP can reserve text and data mining", async () => {
  for (const property of [' tdm:reservation="1">', "><tdm:reservation>1</tdm:reservation>"]) {
    const xmp = `<x:xmpmeta><rdf:Description${property}</rdf:Description></x:xmpmeta>`;
    const objects = [`<< /Length ${xmp.length} >>\nstream\n${xmp}\nendstream`];
    assert.deepEqual((await read([draw("Tide tables", 50, 50)], { objects })).signals, { tdmMeta: AI_USES });
  }
});

Deno.test("a PDF that cannot be read fails with its cause, and the next is read", async () => {
  const whole = pdf([draw("Words", 50, 50)]);
  // Each part unpacks to 16 MB, and the page lists it so often that it would fill the memory.
  const bomb = pdf([{ packed: deflateSync(Buffer.alloc(2 ** 24, " ")) }], {
    page: `/Contents [${"5 0 R ".repeat(40)}]`,
  });
  const cases = [
    [lockedPdf(), "locked"],
    [whole.subarray(0, 200), "damaged"],
    [pdf(["0 0 100 100 re f"]), "no-text"],
    [pdf(Array(10_001).fill({ packed: deflateSync("") })), "too-large"],
    [bomb, "too-large"],
  ];
  for (const [bytes, reason] of cases) await assert.rejects(readFile("file.pdf", bytes), { reason });
  assert.equal((await readFile("file.pdf", whole)).text, "Words");
});

Deno.test("a table's cells may have several lines, and the wide spaces of justified text make no table", async () => {
  const row = (y, name, lines, fare) => [draw(name, 50, y + 6), column(lines, 120, y), draw(fare, 330, y + 6)];
  const table = [
    [draw("Route", 50, 100), draw("Notes", 120, 100), draw("Fare", 330, 100)],
    row(120, "Pier", ["Leaves when the tide is high enough", "for the crossing"], "12"),
    row(150, "Island", ["Takes cars, and bicycles when there", "is room on deck"], "19"),
  ];
  assert.deepEqual((await read([table])).text.split("\n"), [
    "Route\tNotes\tFare",
    "Pier\tLeaves when the tide is high enough for the crossing\t12",
    "Island\tTakes cars, and bicycles when there is room on deck\t19",
  ]);

  // Each letter of this font is 6 points wide, so each line is 144.
  const lines = ["all the boats lay at the", "pier until dawn", "when wind fell", "and they left"];
  const justified = lines.map((line, index) =>
    `${(144 - 6 * line.length) / (line.split(" ").length - 1)} Tw ${draw(line, 50, 100 + 12 * index, { font: "Code" })}`
  );
  assert.equal((await read([justified])).text, lines.join(" "));
});

Deno.test("a column that starts below a picture still comes before the one beside it", async () => {
  const page = [column(LEFT, 50, 124), column([...RIGHT, "Few are seen inland, or on rocky shores."], 260, 100)];
  assert((await read([page])).text.startsWith(JOINED));
});

Deno.test("a line that slides repeat is no running head", async () => {
  const slide = (
    ...points
  ) => [draw("Tides", 50, 50, { size: 24 }), points.map((point, i) => draw(point, 50, 200 + 90 * i))];
  const long = slide(
    "Twice a day.",
    "Highest in spring.",
    "Lowest at dawn.",
    "Ask the crew.",
    "Mind the mud.",
    "Go home.",
  );
  const { text } = await read([
    long,
    slide("Neap.", "Look it up."),
    slide("Ebb.", "Look it up."),
    long.slice(0, 1),
    long,
  ]);
  assert.equal(text.split("Look it up.").length, 3);
});
