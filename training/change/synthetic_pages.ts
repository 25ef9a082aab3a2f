// Small synthetic pages of the kinds that the public data sets lack. `data-content` marks what a reader came for.
import type { Random } from "./random.ts";
import { choose, fill } from "./templates.ts";

/** Some copies of a template, which all make the same choices. */
function repeat(random: Random, min: number, max: number, template: string): string {
  return choose(template, random).repeat(random.int(min, max));
}

const prose = (random: Random, max: number): string => repeat(random, 0, max, "<p>{paragraph}</p>");

const BODIES: Record<string, (random: Random) => string> = {
  product: (random) => {
    const box = random.pick(["div", "div", "section", "form", "aside", "header"]);
    return `<h1>{name}</h1><${box}[| class="buy"]><p[| class="price"]>[Price: |Now |]{price}</p>
      <p[| class="stock"]>{stock}</p></${box}>${prose(random, 3)}<ul>${
      repeat(random, 0, 6, "<li>{name}: {count}</li>")
    }</ul>`;
  },
  shop: (random) =>
    `<h1>{name}</h1>${
      repeat(random, 2, 15, `<div class="card"><h3>[{link}|{name}]</h3><p>{price}</p>[<p>{stock}</p>|]</div>`)
    }`,
  event: (random) =>
    `<h1>{headline}</h1><p>[When: |]{date}[, {time}|]</p><p>[Where: |]{name}, {n} {name} Street</p>
    ${prose(random, 3)}[<p>Tickets: {price}</p>|]`,
  timetable: (random) =>
    `<h2>{name}</h2>${prose(random, 1)}<table>${
      repeat(
        random,
        2,
        14,
        "<tr><td>[{name}|{link}]</td><td>[{time}|{date}|{count}]</td><td>[{price}|{stock}|{n}]</td></tr>",
      )
    }</table>`,
  list: (random) =>
    `<h1>{name}</h1>${prose(random, 2)}<ul>${
      repeat(random, 2, 12, "<li>[{name}|{headline}|{name}: {price}|{date}: {headline}]</li>")
    }</ul>`,
  index: (random) =>
    `<h1>{name}</h1>[<p>{sentence}</p>|]<ul>${
      repeat(random, 3, 25, "<li>{story}[| {date}| ({name})|<p>{sentence}</p>]</li>")
    }</ul>`,
  front: (random) =>
    `<h1>{name}</h1>${repeat(random, 2, 10, "<article><h2>{story}</h2>[<p>{sentence}</p>|]</article>")}`,
  article: (random) => `[<h1>{headline}</h1>|]<p>{paragraph}</p>${prose(random, 8)}`,
  add: () =>
    `[<h1>{name}</h1>|][<p>{sentence}</p>|<div>{name}</div>|<p>[Version|Edition|Status|Count|{name}][:|] [{n}|{word}|{n}.{n}|{n}.{n}.{n}]</p>|<p>{price}</p>|<h1>{name}</h1>|<pre>{headline}</pre>]`,
};

const FRAMES = [
  ["<main data-content>", "</main>"],
  ["<main><article data-content>", "</article></main>"],
  ["<article data-content>", "</article>"],
  [`<div id="content" data-content>`, "</div>"],
  ["<div data-content>", "</div>"],
];

/** The HTML of a random page: a product, shop, event, timetable, list, index, front page, article or note. */
export function syntheticPage(random: Random): string {
  const [open, close] = random.pick(FRAMES);
  const body = random.pick(Object.values(BODIES))(random);
  const links = (): string =>
    random.chance(0.5) ? `<ul>${repeat(random, 2, 8, "<li>{link}</li>")}</ul>` : repeat(random, 2, 6, "{link} ");
  const [top, bottom] = random.chance(0.35) ? ["", ""] : [
    `[<header><nav>${links()}</nav></header>|<nav>${links()}</nav>|<div class="menu">${links()}</div>|]`,
    `[<aside><h3>{name}</h3>${links()}</aside>||][<footer>${links()}<p>{sentence}</p></footer>|<div id="footer">${links()}</div>|]`,
  ];
  return fill(
    `<html><head>[<title>{name}</title>|<title>{name}</title>|]</head><body>${top}${open}${body}${close}${bottom}</body></html>`,
    random,
  );
}
