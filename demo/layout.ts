import type { Section, Site } from "./sites.ts";

export function slug(text: string): string {
  return text.toLowerCase().match(/[a-z]+/g)!.join("-");
}

export function hubPath({ label }: Section, page: number = 1): string {
  return page === 1 ? `/${slug(label)}/` : `/${slug(label)}/page-${page}`;
}

export function link(href: string, text: string): string {
  return `<a href="${href}">${text}</a>`;
}

export function bullets(items: string[]): string {
  return `<ul>${items.map((item) => `<li>${item}</li>`).join("\n")}</ul>`;
}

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
