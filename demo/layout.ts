import type { Section, Site } from "./sites.ts";

/** Text as a path segment: its lower-case words, joined by hyphens. */
export function slug(text: string): string {
  return text.toLowerCase().match(/[a-z]+/g)!.join("-");
}

/** The path of a section's index, whose pages count from 1. */
export function hubPath({ label }: Section, page: number = 1): string {
  return page === 1 ? `/${slug(label)}/` : `/${slug(label)}/page-${page}`;
}

/** An `<a>` element. */
export function link(href: string, text: string): string {
  return `<a href="${href}">${text}</a>`;
}

/** A `<ul>` element. */
export function bullets(items: string[]): string {
  return `<ul>${items.map((item) => `<li>${item}</li>`).join("\n")}</ul>`;
}

/** The form on each site's login page. */
export const LOGIN_FORM = `<form action="/login" method="post">
<label>User name <input name="username"></label>
<label>Password <input type="password" name="password"></label>
<button>Log in</button>
</form>`;

/** A whole page, with its site's menu, search form and footer. All text comes from our own lists, so none is escaped. */
export function layout(site: Site, title: string, content: string, aside: string = ""): string {
  const menu = site.sections.map((section) => link(hubPath(section), section.label));
  return `<!doctype html>
<html lang="en">
<head><meta charset="utf-8"><title>${title}</title></head>
<body>
<header>
<nav>${bullets([link("/", site.title), ...menu])}</nav>
<form action="/search" role="search"><input type="search" name="q" placeholder="Search"> <button>Search</button></form>
</header>
<main>
<h1>${title}</h1>
${content}
</main>
${aside && `<aside>${aside}</aside>`}
<footer>
<p>${site.title} is a generated site for trying out a crawler. Take nothing in it for fact.</p>
${bullets([link("/about", "About"), link("/login", "Log in"), link("/private/drafts", "Drafts")])}
</footer>
</body>
</html>
`;
}
