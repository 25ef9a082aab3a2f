// A web for the hunt for forms: real articles, links and forms in a synthetic layout. Each site has three articles on
// one topic, which link straight to other sites' articles, a menu, a blog and four sections. Three sites in five have
// a search form, two or three links from the home page, and half of those pages have no word for "search" in their name.
import type { Form, ParsedPage } from "../../core/html/page.ts";
import { parsePage } from "../../core/html/parse.ts";
import type { LabelledTopic, Web } from "../../datasets/labelled_web.ts";
import { seededRandom, shuffled } from "../../ml/math/random.ts";

type Page = Pick<ParsedPage, "title" | "description" | "text" | "links" | "forms">;
type Forms = Record<"searches" | "others", Form[]>;

/** One topic's seeds, and the form pages that a hunt should find. */
export interface HuntTask {
  topic: LabelledTopic;
  seeds: string[];
  /** The pages with the topic's search forms. */
  wanted: string[];
}

const ARTICLES_PER_SITE = 3;
const OFF_TOPIC_SITES = 300;
const SEEDS = 3;
const POSTS = 20;
const FORM_PAGES = ["Search", "Record finder", "Browse by field", "Our holdings", "The register", "Explore the files"];
const FORM_SECTIONS = ["For scholars", "Reference desk", "Archive", "Services"];
const OTHER_SECTIONS = ["Shop", "Events", "Visit", "Support us", "Schools"];
const SECTION_PAGES = ["Overview", "Prices", "Dates", "People", "History"];

const slug = (title: string): string => title.toLowerCase().replaceAll(" ", "_");
const anchor = (url: string, words: string): string => `<li><a href="${url}">${words.replaceAll("<", "")}</a>`;

class Layout {
  readonly pages = new Map<string, Page>();
  /** Each article's new URL. */
  readonly #moved = new Map<string, string>();
  readonly #random = seededRandom(1);

  constructor(private readonly articles: Web, private readonly forms: Forms) {}

  /** Groups the articles that have no site yet into new sites. */
  assignToSites(urls: Iterable<string>, mostSites: number = Infinity): string[][] {
    const free = shuffled(urls, this.#random).filter((url) => this.articles.has(url) && !this.#moved.has(url));
    return Array.from({ length: Math.min(mostSites, Math.floor(free.length / ARTICLES_PER_SITE)) }, () => {
      const own = free.splice(0, ARTICLES_PER_SITE);
      const origin = `http://www.site-${this.#moved.size}.test`;
      for (const url of own) this.#moved.set(url, `${origin}/read/${url.split("/").at(-1)}`);
      return own;
    });
  }

  build(own: string[]): { home: string; formPage?: string } {
    const home = new URL("/", this.#moved.get(own[0])).href;
    const articles = own.map((url) => this.articles.get(url)!);
    const paragraphs = articles.flatMap(({ text }) => text.split("\n").filter(({ length }) => length > 150));
    const posts = Array.from(
      { length: POSTS },
      (_, i) => this.#add(`${home}blog/`, `Week ${i + 1}`, [], { text: this.#pick(paragraphs) ?? "" }),
    );
    const section = this.#pick(FORM_SECTIONS);
    const formPage = this.#random() < 0.6 ? this.#formPage(`${home}${slug(section)}/`) : undefined;
    const menu = shuffled([
      this.#add(home, "Blog", posts),
      ...["My account", "Feedback"].map((title) =>
        this.#add(home, title, [], { forms: [this.#pick(this.forms.others)] })
      ),
      ...shuffled(OTHER_SECTIONS, this.#random).slice(0, 3).map((title) => this.#section(home, title, [])),
      this.#section(home, section, formPage ? [formPage.link] : []),
    ], this.#random);
    const nav = `<nav>${anchor(home, "Start")}${menu.join("")}</nav>`;
    const list = [...own.map((url, i) => anchor(this.#moved.get(url)!, articles[i].title)), ...posts.slice(0, 3)];
    const title = articles.map(({ title }) => title).join(" | ");
    const text = paragraphs.slice(0, 3).join("\n");
    this.pages.set(home, { ...parsePage(`${nav}<main>${list.join("")}</main>`, home), title, text });
    articles.forEach((article, i) => {
      const url = this.#moved.get(own[i])!;
      const outward = article.links.map((link) => ({ ...link, url: this.#moved.get(link.url) ?? home }))
        .filter((link) => !link.url.startsWith(home));
      this.pages.set(url, { ...article, forms: [], links: [...parsePage(nav, url).links, ...outward] });
    });
    return { home, formPage: formPage?.url };
  }

  #section(home: string, title: string, links: string[]): string {
    const own = SECTION_PAGES.map((page) => this.#add(`${home}${slug(title)}/`, page, []));
    return this.#add(home, title, shuffled([...own, ...links], this.#random));
  }

  #formPage(folder: string): { url: string; link: string } {
    const title = this.#pick(FORM_PAGES);
    const link = this.#add(folder, title, [], { forms: [this.#pick(this.forms.searches)] });
    return {
      url: `${folder}${slug(title)}.html`,
      link: this.#random() < 0.7 ? link : this.#add(folder, "Start here", [link]),
    };
  }

  /** Adds a page, and returns a link to it. */
  #add(folder: string, title: string, links: string[], parts: Partial<Page> = {}): string {
    const url = `${folder}${slug(title)}.html`;
    const html = `<title>${title}</title><nav>${anchor("/", "Start")}</nav><main>${links.join("")}</main>`;
    this.pages.set(url, { ...parsePage(html, url), ...parts });
    return anchor(url, title);
  }

  #pick<Item>(items: Item[]): Item {
    return items[Math.floor(this.#random() * items.length)];
  }
}

/** Builds the web, and a task for each topic. The same arguments always give the same web. */
export function layOut(
  articles: Web,
  topics: LabelledTopic[],
  forms: Forms,
): { pages: Map<string, Page>; tasks: HuntTask[] } {
  const layout = new Layout(articles, forms);
  const assigned = topics.map(({ relevant }) => layout.assignToSites(relevant));
  const unlabelled = articles.keys().filter((url) => !topics.some(({ relevant }) => relevant.has(url)));
  for (const own of layout.assignToSites(unlabelled, OFF_TOPIC_SITES)) layout.build(own);
  const tasks = topics.map((topic, t) => {
    const sites = assigned[t].map((own) => layout.build(own));
    return {
      topic,
      seeds: sites.slice(0, SEEDS).map(({ home }) => home),
      wanted: sites.flatMap(({ formPage }) => formPage ?? []),
    };
  });
  return { pages: layout.pages, tasks };
}
