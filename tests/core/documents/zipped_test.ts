import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { AI_USES } from "../../../core/rights/uses.ts";
import { docx, paragraph, readFile, relationships, zip } from "../../support/documents.ts";

const read = (bytes) => readFile("download", bytes);

Deno.test("a Word file gives its headings, lists, tables, links and notes, with changes accepted", async () => {
  const item = (text, level) => paragraph(text, `<w:numPr><w:ilvl w:val="${level}"/><w:numId w:val="1"/></w:numPr>`);
  const row = (...texts) => `<w:tr>${texts.map((text) => `<w:tc>${paragraph(text)}</w:tc>`).join("")}</w:tr>`;
  const box = `<w:txbxContent>${paragraph("In a box")}</w:txbxContent>`;
  const field = (type) => `<w:r><w:fldChar w:fldCharType="${type}"/></w:r>`;
  const page = await read(docx(
    `${paragraph("Fahrplan", '<w:pStyle w:val="berschrift2"/>')}
     <w:p><w:r><w:rPr><w:b/></w:rPr><w:t>Bo</w:t></w:r><w:r><w:rPr><w:b/></w:rPr><w:t>ats</w:t></w:r>
       <w:del><w:r><w:delText> never</w:delText></w:r></w:del><w:ins><w:r><w:t> leave &lt;daily&gt; </w:t></w:r></w:ins>
       <w:hyperlink r:id="l"><w:r><w:t>here</w:t></w:r></w:hyperlink><w:r><w:footnoteReference w:id="7"/></w:r>
       <w:r><mc:AlternateContent><mc:Choice>${box}</mc:Choice><mc:Fallback>${box}</mc:Fallback></mc:AlternateContent></w:r></w:p>
     ${item("Board", 0)}${item("Sit", 1)}${item("Land", 0)}
     <w:tbl>${row("Route", "Fare")}${row("Island", "19")}</w:tbl>
     <w:p>${field("begin")}<w:r><w:instrText>HYPERLINK "/map"</w:instrText></w:r>${field("separate")}
       <w:r><w:t>Map</w:t></w:r>${field("end")}</w:p>`,
    {
      "word/_rels/document.xml.rels": relationships({
        l: ["hyperlink", "https://ferry.test/"],
        s: ["styles", "styles.xml"],
        n: ["numbering", "numbering.xml"],
        f: ["footnotes", "/word/footnotes.xml"],
      }),
      "word/styles.xml": '<w:styles><w:style w:styleId="berschrift2"><w:name w:val="heading 2"/></w:style></w:styles>',
      "word/numbering.xml":
        `<w:numbering><w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:numFmt w:val="decimal"/>
        </w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num></w:numbering>`,
      "word/footnotes.xml": `<w:footnotes><w:footnote w:id="7">${
        paragraph("Not in a storm.")
      }</w:footnote></w:footnotes>`,
      "docProps/core.xml": `<cp:coreProperties><dc:title>Ferries</dc:title><dc:creator>Ana Ruiz</dc:creator>
        <dcterms:created>2024-05-01T10:00:00Z</dcterms:created></cp:coreProperties>`,
    },
  ));
  assert.deepEqual(page.markdown.split("\n\n"), [
    "## Fahrplan",
    "**Boats** leave \\<daily> [here](https://ferry.test/)[1]",
    "In a box",
    "1. Board\n   - Sit\n2. Land",
    "| Route | Fare |\n| --- | --- |\n| Island | 19 |",
    "[Map](http://site.test/map)",
    "***",
    "1. Not in a storm.",
  ]);
  assert.deepEqual([page.title, page.authors, page.published], ["Ferries", ["Ana Ruiz"], "2024-05-01T10:00:00Z"]);
  assert.match(page.type, /wordprocessingml/);
});

Deno.test("slides come in the order of the show, with titles first and notes last", async () => {
  const shape = (role, text) =>
    `<p:sp><p:nvSpPr><p:nvPr><p:ph ${role && `type="${role}"`}/></p:nvPr></p:nvSpPr>
     <p:txBody><a:p><a:r><a:t>${text}</a:t></a:r></a:p></p:txBody></p:sp>`;
  const slide = (...shapes) => `<p:sld><p:cSld><p:spTree>${shapes.join("")}</p:spTree></p:cSld></p:sld>`;
  const points = (name, value) => `<c:${name}><c:pt idx="0"><c:v>${value}</c:v></c:pt></c:${name}>`;
  const chart =
    '<p:graphicFrame><a:graphic><a:graphicData><c:chart r:id="c"/></a:graphicData></a:graphic></p:graphicFrame>';
  const { markdown } = await read(zip({
    "ppt/presentation.xml":
      '<p:presentation><p:sldIdLst><p:sldId id="1" r:id="b"/><p:sldId id="2" r:id="a"/></p:sldIdLst></p:presentation>',
    "ppt/_rels/presentation.xml.rels": relationships({ a: ["slide", "slides/1.xml"], b: ["slide", "slides/2.xml"] }),
    "ppt/slides/1.xml": slide(
      `<p:grpSp>${shape("", "A point")}</p:grpSp>`,
      shape("title", "Last"),
      shape("sldNum", 2),
      chart,
    ),
    "ppt/slides/2.xml": slide(shape("ctrTitle", "First")),
    "ppt/slides/_rels/1.xml.rels": relationships({ n: ["notesSlide", "../notes.xml"], c: ["chart", "../chart.xml"] }),
    "ppt/notes.xml": slide(shape("body", "Speak slowly.")),
    "ppt/chart.xml": `<c:chartSpace><c:ser>${points("tx", "Birds")}${points("cat", "May")}${
      points("val", 40)
    }</c:ser></c:chartSpace>`,
  }));
  assert.equal(
    markdown,
    "# First\n\n## Last\n\n- A point\n\n|  | Birds |\n| --- | --- |\n| May | 40 |\n\n> Speak slowly.",
  );
});

const xlsx = (rows, strings = "") =>
  zip({
    "xl/workbook.xml":
      `<workbook><sheets><sheet name="Fares" r:id="a"/><sheet name="Old" state="hidden" r:id="a"/></sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": relationships({
      a: ["worksheet", "sheet.xml"],
      s: ["sharedStrings", "strings.xml"],
      f: ["styles", "styles.xml"],
    }),
    "xl/strings.xml": `<sst>${strings}</sst>`,
    "xl/styles.xml": `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="0.00&quot; €&quot;"/></numFmts>
      <cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/></cellXfs></styleSheet>`,
    "xl/sheet.xml": `<worksheet><sheetData>${rows}</sheetData></worksheet>`,
  });

Deno.test("a sheet's values are as Excel shows them, each in its column", async () => {
  const text = (at, words) => `<c r="${at}" t="inlineStr"><is><t>${words}</t></is></c>`;
  const { markdown } = await read(xlsx(
    `<row r="1"><c r="A1" t="s"><v>0</v></c></row>
     <row r="3">${text("A3", "Day")}${text("B3", "Fare")}${text("XFD3", "Share")}</row>
     <row r="4"><c r="A4" s="1"><v>45352</v></c><c r="XFD4"><f>0.1+0.2</f><v>0.30000000000000004</v></c></row>
     <row><c t="b"><v>1</v></c><c s="2"><v>12.5</v></c></row>`,
    "<si><r><t>運</t></r><r><t>賃</t></r><rPh><t>ウンチン</t></rPh></si>",
  ));
  assert.equal(
    markdown,
    "## Fares\n\n運賃\n\n| Day | Fare | Share |\n| --- | --- | --- |\n| 2024-03-01 |  | 0.3 |\n| TRUE | 12.50 € |  |",
  );
});

const odt = (body, parts) =>
  zip({
    "content.xml":
      `<office:document-content><office:body><office:text>${body}</office:text></office:body></office:document-content>`,
    ...parts,
  });

Deno.test("an OpenDocument text keeps its header rows, and drops its comments", async () => {
  const cell = (text, more = "") => `<table:table-cell ${more}><text:p>${text}</text:p></table:table-cell>`;
  const { markdown, authors } = await readFile(
    "a.odt",
    odt(
      `<text:h text:outline-level="2">Fares</text:h>
       <text:p>Pay<text:s/><text:a xlink:href="https://ferry.test/">here</text:a><office:annotation><text:p>Check</text:p></office:annotation><text:note><text:note-body><text:p>Or aboard.</text:p></text:note-body></text:note></text:p>
       <text:list><text:list-item><text:p>Cash</text:p></text:list-item></text:list>
       <table:table><table:table-header-rows><table:table-row>${cell("Out")}${
        cell("Back")
      }</table:table-row></table:table-header-rows>
       <table:table-row>${cell("12", 'table:number-columns-repeated="2"')}</table:table-row></table:table>`,
      {
        "meta.xml":
          "<office:document-meta><office:meta><dc:creator>Li Wei</dc:creator></office:meta></office:document-meta>",
      },
    ),
  );
  assert.deepEqual(markdown.split("\n\n"), [
    "## Fares",
    "Pay [here](https://ferry.test/)[1]",
    "- Cash",
    "| Out | Back |\n| --- | --- |\n| 12 | 12 |",
    "***",
    "1. Or aboard.",
  ]);
  assert.deepEqual(authors, ["Li Wei"]);
});

const epub = (parts) =>
  zip({
    "META-INF/container.xml": '<container><rootfiles><rootfile full-path="book/package.opf"/></rootfiles></container>',
    "book/package.opf": `<package><metadata><dc:title>Waders</dc:title><dc:date>2020-02-03</dc:date></metadata>
      <manifest><item id="b" href="b.xhtml"/><item id="a" href="%C3%A4%20a.xhtml"/></manifest>
      <spine><itemref idref="a"/><itemref idref="b"/></spine></package>`,
    "book/ä a.xhtml":
      '<html><head><title/></head><body><h1>One</h1><p><a href="b.xhtml">On</a><script>x()</script></p>',
    "book/b.xhtml":
      `<body><footer class="cookie-notice sidebar"><a href="javascript:x()">Accept all cookies</a></footer>
      <p><a href="https://birds.test/">More</a></p></body>`,
    ...parts,
  });

Deno.test("all of a book is content, in the order of its spine, and only its outward links are links", async () => {
  const { text, links, title, published } = await read(epub());
  assert.equal(text, "One\nOn\nAccept all cookies\nMore");
  assert.deepEqual([links.map(({ url }) => url), title, published], [["https://birds.test/"], "Waders", "2020-02-03"]);
});

Deno.test("locked, damaged and empty files, and those that unpack to too much, each fail with their cause", async () => {
  const encrypted = Buffer.concat([Buffer.from("d0cf11e0a1b11ae1", "hex"), Buffer.from("EncryptedPackage", "utf16le")]);
  const everyCell = `<row>${'<c t="s"><v>0</v></c>'.repeat(300)}</row>`;
  const cases = [
    ["a.docx", encrypted, "locked"],
    ["a.odt", odt("", { "META-INF/manifest.xml": "<m><f><manifest:encryption-data/></f></m>" }), "locked"],
    ["a.epub", epub({ "META-INF/encryption.xml": '<e><CipherReference URI="book/b.xhtml"/></e>' }), "locked"],
    ["a.docx", docx(paragraph("Cut")).subarray(0, 80), "damaged"],
    ["a.docx", zip({ "word/document.xml": { text: " ".repeat(1e6), size: 100 } }), "damaged"],
    ["a.docx", docx("<w:p/>"), "no-text"],
    ["a.docx", zip({ "word/document.xml": { text: "", size: 2e9 } }), "too-large"],
    ["a.xlsx", xlsx(everyCell, `<si><t>${"x".repeat(1e5)}</t></si>`), "too-large"],
    ["a.docx", docx("<w:sdt>".repeat(600)), "too-nested"],
  ];
  for (const [name, bytes, reason] of cases) await assert.rejects(readFile(name, bytes), { reason }, name);
});

Deno.test("an EPUB can reserve text and data mining", async () => {
  for (const meta of ['<meta property="tdm:reservation">1</meta>', '<meta name="tdm:reservation" content="1"/>']) {
    const { signals } = await read(zip({
      "mimetype": "application/epub+zip",
      "META-INF/container.xml": '<container><rootfile full-path="book.opf"/></container>',
      "book.opf": `<package><metadata>${meta}</metadata><manifest><item id="a" href="a.xhtml"/></manifest>
        <spine><itemref idref="a"/></spine></package>`,
      "a.xhtml": "<p>Tides</p>",
    }));
    assert.deepEqual(signals, { tdmMeta: AI_USES });
  }
});
