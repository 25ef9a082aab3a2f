import { bullets, hubPath, layout, link, LOGIN_FORM, slug } from "./layout.ts";
import { Writer } from "./prose.ts";
import { type Section, type Site, SITES } from "./sites.ts";
import type { Subject } from "./subjects.ts";

/** One page of the demo web. */
export interface DemoPage {
  site: string;
  path: string;
  /** The site's origin and the path. */
  url: string;
  html: string;
  /** Empty for home pages and others with no one subject. */
  subject: string;
}

interface Article {
  site: Site;
  section: Section;
  focus: string;
  title: string;
  path: string;
}

/** What every page is written with. */
interface PageContext {
  writer: Writer;
  articles: Article[];
  linkTo(article: Article, from: Site): string;
}

type Draft = Pick<DemoPage, "path" | "html" | "subject">;

const ARTICLES_PER_HUB = 12;

/** Every page of the demo web, always the same. `ports` has one port for each site, for the links between them. */
export function demoPages(ports: number[] = SITES.map(({ port }) => port)): DemoPage[] {
  const writer = new Writer(2718);
  const originOf = (site: Site): string => `http://127.0.0.1:${ports[SITES.indexOf(site)]}`;
  const context: PageContext = {
    writer,
    articles: planArticles(writer),
    linkTo: ({ site, path, title }, from) => link(site === from ? path : originOf(site) + path, title),
  };
  return SITES.flatMap((site) =>
    [
      homePage(site, context),
      ...plainPages(site),
      ...site.sections.flatMap((section) => hubPages(site, section, context)),
      ...context.articles.filter((article) => article.site === site).map((article) => articlePage(article, context)),
    ].map((draft) => ({ ...draft, site: site.name, url: originOf(site) + draft.path }))
  );
}

/** Gives each article a title of its subject that no other article has. */
function planArticles(writer: Writer): Article[] {
  const unusedTitles = new Map<Subject, { focus: string; title: string }[]>();
  return SITES.flatMap((site) =>
    site.sections.flatMap((section) => {
      const { subject } = section;
      if (!unusedTitles.has(subject)) {
        const all = subject.focuses.flatMap((focus) =>
          subject.titles.map((title) => ({ focus, title: writer.fill(title, subject, focus) }))
        );
        unusedTitles.set(subject, writer.sample(all, all.length));
      }
      return unusedTitles.get(subject)!.splice(0, section.articles)
        .map(({ focus, title }) => ({ site, section, focus, title, path: hubPath(section) + slug(title) }));
    })
  );
}

function teasers(articles: Article[], site: Site, { writer, linkTo }: PageContext): string {
  return bullets(articles.map((article) => {
    const [sentence] = writer.sentences(article.section.subject, article.focus, 1);
    return `${linkTo(article, site)}<p>${sentence}</p>`;
  }));
}

function homePage(site: Site, context: PageContext): Draft {
  const latest = context.writer.sample(context.articles.filter((article) => article.site === site), 8);
  const older = `<p>${link("/welcome", "Our old front page")} and ${link("/calendar", "last year's calendar")}.</p>`;
  return { path: "/", subject: "", html: layout(site, site.title, teasers(latest, site, context) + older) };
}

function plainPages(site: Site): Draft[] {
  const sections = site.sections.map(({ label, articles }) => `${label} has ${articles} articles.`).join(" ");
  return [
    ["/about", `About ${site.title}`, `<p>${sections}</p>`],
    ["/login", `Log in to ${site.title}`, LOGIN_FORM],
  ].map(([path, title, content]) => ({ path, subject: "", html: layout(site, title, content) }));
}

function hubPages(site: Site, section: Section, context: PageContext): Draft[] {
  const articles = context.articles.filter((article) => article.section === section);
  const count = Math.ceil(articles.length / ARTICLES_PER_HUB);
  return Array.from({ length: count }, (_, index) => {
    const listed = articles.slice(index * ARTICLES_PER_HUB, (index + 1) * ARTICLES_PER_HUB);
    const page = index + 1;
    const next = page < count ? `<p>${link(hubPath(section, page + 1), `More from ${section.label}`)}</p>` : "";
    const html = layout(site, `${section.label}, page ${page}`, teasers(listed, site, context) + next);
    return { path: hubPath(section, page), subject: section.subject.name, html };
  });
}

function articlePage(article: Article, { writer, articles, linkTo }: PageContext): Draft {
  const { site, section: { subject }, focus, title, path } = article;
  const others = articles.filter((other) => other !== article);
  const related = writer.sample(others.filter((other) => other.section.subject === subject), 3);
  const sentences = writer.sentences(subject, focus, 3 * related.length);
  const paragraphs = related.map((other, index) => {
    const pointer = writer.pick(["See also", "There is more in", "For comparison, read", "A companion piece is"]);
    return `<p>${sentences.slice(3 * index, 3 * index + 3).join(" ")} ${pointer} “${linkTo(other, site)}”.</p>`;
  });
  const popular = writer.sample(others.filter((other) => other.site === site), 4).map((other) => linkTo(other, site));
  const html = layout(site, title, paragraphs.join("\n"), `<h2>Most read</h2>${bullets(popular)}`);
  return { path, subject: subject.name, html };
}
