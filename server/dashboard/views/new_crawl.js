import { h } from "../dom.js";
import { createCrawl } from "../live.js";
import { checkbox, field, form, select, textLines } from "../parts/form.js";
import { crawlLink } from "../routes.js";

const STRATEGIES = {
  "": "Automatic",
  "learned": "Learned",
  "best-first": "Best first",
  "shark": "Shark search",
  "pagerank": "PageRank",
  "hits": "HITS",
  "breadth-first": "Breadth first",
};

const ENCODERS = {
  "": "Words only",
  "multilingual": "Meaning too, in any language",
  "english": "Meaning too, in English",
};

const RENDERING = {
  never: "Never",
  auto: "On pages that need them",
  always: "On every page",
};

/**
 * The form that starts a crawl.
 * @param {boolean} isFirst
 */
export function newCrawl(isFirst) {
  return h(
    "div.page.narrow",
    h("h1", isFirst ? "Start your first crawl" : "New crawl"),
    h("p.lead", "Name a topic and where to start. Godwit learns which links lead there as it crawls."),
    h(
      "div.card",
      form({ fields: [mainFields(), selectorFields(), moreFields()], submitLabel: "Start crawling", submit }),
    ),
  );
}

/** @param {object} options */
async function submit(options) {
  location.hash = crawlLink((await createCrawl(options)).id);
}

/**
 * @param {string} name
 * @param {string} placeholder
 */
function input(name, placeholder) {
  return h("input", { name, placeholder, autocomplete: "off" });
}

function mainFields() {
  const seeds = textLines("seeds", { rows: 3, placeholder: "https://example.org" });
  const topic = textLines("topic", { placeholder: "bird migration" });
  return [
    field("Seeds", seeds, "The URLs to start from, one a line."),
    field("Topics", topic, "In plain words, one a line. Without a topic, every page is kept."),
    field(
      "Match by",
      select("encoder", ENCODERS),
      "Meaning is slower. Its first use downloads a model, which can take minutes.",
    ),
    field("Run scripts", select("render", RENDERING), "Slower, and needs Chromium, Chrome or Edge on the server."),
    h(
      "div.field-row",
      field("Look for", select("goal", { pages: "Pages", forms: "Searchable forms" })),
      field("Go to", select("scope", { site: "The seeds' sites", web: "Any site" })),
      field("Page budget", input("maxPages", "1000")),
    ),
    checkbox("documents", "Read documents too: PDF, Office, EPUB, text and Markdown"),
  ];
}

function selectorFields() {
  return h(
    "details",
    h("summary", "Values and parts of a page"),
    field(
      "Fields",
      textLines("field", { placeholder: "price=.price" }),
      "One a line: NAME=SELECTOR in CSS, NAME=SELECTOR@ATTRIBUTE or NAME=json:PATH.",
    ),
    h(
      "div.field-row",
      field("One row for each", input("item", "Page")),
      field("Main content", input("content", "Found by Godwit")),
    ),
    field(
      "Ignore",
      textLines("ignore", { placeholder: ".viewers" }),
      "Selectors of parts that are no text, one a line.",
    ),
    field("Track", textLines("track", { placeholder: "price" }), "Only changes of these fields count, one a line."),
  );
}

function moreFields() {
  return h(
    "details",
    h("summary", "More options"),
    h(
      "div.field-row",
      field("Name", input("id", "From the topic")),
      field("Strategy", select("strategy", STRATEGIES)),
      field("Keep", select("keep", { relevant: "Relevant pages", all: "Every page" })),
      field("Most links from a seed", input("maxDepth", "No limit")),
      field("Delay on a host", input("delay", "500ms")),
      field("Requests at once on a host", input("perHost", "2")),
    ),
    field("Follow only", textLines("include", { placeholder: "/docs/*" }), "URL globs, one a line."),
    field("Never follow", textLines("exclude", { placeholder: "*/archive/*" })),
    field("Remote agents", textLines("agent", { placeholder: "https://agent.example.org:7701" })),
    checkbox("sitemaps", "Take URLs from sitemaps and feeds too", true),
  );
}
