// The fields of a new crawl, by section. Each control has the name of its option in the API.
import { h } from "../dom.js";
import { delayField } from "../parts/delay_field.js";
import { checkbox, field, select, textLines, urlLines } from "../parts/form.js";

/** @import { Child } from "../dom.js" */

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

const RENDERING = { never: "Never", auto: "On pages that need them", always: "On every page" };
const PRIVATE_LINKS = { "": "Automatic", "true": "Follow", "false": "Never follow" };
const WEBHOOK_FORMATS = { "": "By its host", standard: "Standard", slack: "Slack", discord: "Discord", ntfy: "ntfy" };

/** Every field, with all but the main ones folded away. */
export function crawlFields() {
  return [mainFields(), huntFields(), selectorFields(), moreFields(), requestFields(), changeFields(), agentFields()];
}

/**
 * @param {string} name
 * @param {string} placeholder
 */
function input(name, placeholder) {
  return h("input", { name, placeholder, autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
}

/**
 * Keeps a control out of the draft.
 * @template {HTMLElement} Control
 * @param {Control} control
 */
function secret(control) {
  control.dataset.secret = "";
  return control;
}

/** @param {...Child} fields */
function row(...fields) {
  return h("div.field-row", fields);
}

/**
 * @param {string} title
 * @param {...Child} fields
 */
function section(title, ...fields) {
  return h("details", h("summary", title), fields);
}

function mainFields() {
  const seeds = urlLines("seeds", { rows: 3, placeholder: "https://example.org" });
  const topic = textLines("topic", { placeholder: "bird migration" });
  const goal = select("goal", { pages: "Pages", forms: "Searchable forms" });
  const scope = select("scope", { site: "The seeds' sites", web: "Any site" });
  // A hunt goes from site to site, unless the user has said where to go.
  let isScopeChosen = false;
  scope.addEventListener("input", () => isScopeChosen = true);
  goal.addEventListener("input", () => isScopeChosen || (scope.value = goal.value === "forms" ? "web" : "site"));
  return [
    field("Seeds", seeds, "The URLs to start from, one a line or with spaces between."),
    field("Topics", topic, "In plain words, one a line. Without a topic, every page is kept."),
    row(
      field("Look for", goal),
      field("Go to", scope),
      field("Page budget", input("maxPages", "1,000")),
    ),
    row(
      field("Run scripts", select("render", RENDERING), "Slower, and needs Chromium, Chrome or Edge on the server."),
      field("Match by", select("encoder", ENCODERS), "Meaning is slower, and its first use downloads a model."),
    ),
    checkbox("documents", "Read documents too: PDF, Office, EPUB, text and Markdown"),
    checkbox("submitForms", "Query search forms for the records behind them"),
  ];
}

function huntFields() {
  const hunt = section(
    "When a hunt leaves a site",
    row(
      field("Most pages of a site", input("sitePages", "50")),
      field("Most links into a site", input("siteDepth", "4")),
    ),
    row(
      field("Most pages at one depth", input("depthPages", "30")),
      field("Most of those without a new form", input("formlessPages", "15")),
    ),
    checkbox("huntLearning", "Learn from the sites and links that led to forms", true),
  );
  hunt.className = "hunt";
  return hunt;
}

function selectorFields() {
  return section(
    "Values and parts of a page",
    field(
      "Fields",
      textLines("field", { placeholder: "price=.price" }),
      "One a line: NAME=SELECTOR in CSS, NAME=SELECTOR@ATTRIBUTE or NAME=json:PATH.",
    ),
    row(field("One row for each", input("item", "Page")), field("Main content", input("content", "Found by Godwit"))),
    field(
      "Ignore",
      textLines("ignore", { placeholder: ".viewers" }),
      "Selectors of parts that are no text, one a line.",
    ),
    field("Track", textLines("track", { placeholder: "price" }), "Only changes of these fields count, one a line."),
  );
}

function moreFields() {
  return section(
    "More options",
    row(
      field("Name", input("id", "From the topic")),
      field("Strategy", select("strategy", STRATEGIES)),
      field("Keep", select("keep", { relevant: "Relevant pages", all: "Every page" })),
    ),
    row(
      delayField(),
      field("Requests at once", input("perHost", "2")),
      field("Most links from a seed", input("maxDepth", "No limit")),
    ),
    field("Follow only", textLines("include", { placeholder: "/docs/*" }), "URL globs, one a line."),
    field("Never follow", textLines("exclude", { placeholder: "*/archive/*" })),
    field("Shares of regions", textLines("regionShare", { placeholder: "uk=30" }), "In percent, one a line."),
    row(
      field("SearXNG", secret(input("searxng", "https://searx.example.org")), "Finds more sites on the topic."),
      field(
        "Links to private addresses",
        select("allowPrivate", PRIVATE_LINKS),
        "Automatic follows them if all seeds are private, and the crawl goes to any site.",
      ),
    ),
    checkbox("sitemaps", "Take URLs from sitemaps and feeds too", true),
    checkbox("robotsTags", "Honour nofollow and noindex", true),
  );
}

function requestFields() {
  return section(
    "Logins and requests",
    field(
      "Headers",
      secret(textLines("header", { placeholder: "Cookie: session=…", autocomplete: "off" })),
      "One a line. They go only to the sites that the crawl starts from.",
    ),
    row(
      field("User agent", input("userAgent", "Godwit's own")),
      field("Proxy", secret(input("proxy", "The server's"))),
    ),
    row(field("Timeout", input("timeout", "30s")), field("Largest response", input("maxBytes", "10MB"))),
    row(field("Retries", input("retries", "2")), field("Requests at once in all", input("concurrency", "64"))),
  );
}

function changeFields() {
  return section(
    "Alerts of changes",
    field(
      "Webhook",
      secret(input("webhook", "https://hooks.example.org/…")),
      "Each significant change that a recrawl finds is posted here.",
    ),
    row(
      field("Message format", select("webhookFormat", WEBHOOK_FORMATS)),
      field("Earlier versions of a page", input("versions", "5")),
    ),
  );
}

function agentFields() {
  return section(
    "Other machines",
    field("Remote agents", urlLines("agent", { placeholder: "https://agent.example.org:7701" })),
    field("NATS server", secret(input("nats", "nats://nats.example.org:4222"))),
    field("Pins", textLines("pin", { placeholder: ".jp=tokyo" }), "Gives a host or region to the agents with a label."),
  );
}
