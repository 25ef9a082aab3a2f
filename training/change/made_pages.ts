// Small made-up pages of the kinds that the public data sets lack. `data-content` marks what a reader came for.
import type { Dice } from "./dice.ts";
import { choose, fill } from "./phrases.ts";

/** Some copies of a template, which all make the same choices. */
function repeat(dice: Dice, least: number, most: number, template: string): string {
  return choose(template, dice).repeat(dice.int(least, most));
}

const prose = (dice: Dice, most: number): string => repeat(dice, 0, most, "<p>{paragraph}</p>");

const BODIES: Record<string, (dice: Dice) => string> = {
  product: (dice) => {
    const box = dice.pick(["div", "div", "section", "form", "aside", "header"]);
    return `<h1>{name}</h1><${box}[| class="buy"]><p[| class="price"]>[Price: |Now |]{price}</p>
      <p[| class="stock"]>{stock}</p></${box}>${prose(dice, 3)}<ul>${
      repeat(dice, 0, 6, "<li>{name}: {count}</li>")
    }</ul>`;
  },
  shop: (dice) =>
    `<h1>{name}</h1>${
      repeat(dice, 2, 15, `<div class="card"><h3>[{link}|{name}]</h3><p>{price}</p>[<p>{stock}</p>|]</div>`)
    }`,
  event: (dice) =>
    `<h1>{headline}</h1><p>[When: |]{date}[, {time}|]</p><p>[Where: |]{name}, {n} {name} Street</p>
    ${prose(dice, 3)}[<p>Tickets: {price}</p>|]`,
  timetable: (dice) =>
    `<h2>{name}</h2>${prose(dice, 1)}<table>${
      repeat(
        dice,
        2,
        14,
        "<tr><td>[{name}|{link}]</td><td>[{time}|{date}|{count}]</td><td>[{price}|{stock}|{n}]</td></tr>",
      )
    }</table>`,
  list: (dice) =>
    `<h1>{name}</h1>${prose(dice, 2)}<ul>${
      repeat(dice, 2, 12, "<li>[{name}|{headline}|{name}: {price}|{date}: {headline}]</li>")
    }</ul>`,
  index: (dice) =>
    `<h1>{name}</h1>[<p>{sentence}</p>|]<ul>${
      repeat(dice, 3, 25, "<li>{story}[| {date}| ({name})|<p>{sentence}</p>]</li>")
    }</ul>`,
  article: (dice) => `[<h1>{headline}</h1>|]<p>{paragraph}</p>${prose(dice, 8)}`,
  note: () =>
    `[<h1>{name}</h1>|][<p>{sentence}</p>|<div>{name}</div>|<p>[Version|Edition|Status|Count|{name}][:|] [{n}|{word}|{n}.{n}|{n}.{n}.{n}]</p>|<p>{price}</p>|<h1>{name}</h1>|<pre>{headline}</pre>]`,
};

const FRAMES = [
  ["<main data-content>", "</main>"],
  ["<main><article data-content>", "</article></main>"],
  ["<article data-content>", "</article>"],
  [`<div id="content" data-content>`, "</div>"],
  ["<div data-content>", "</div>"],
];

export function madePage(dice: Dice): string {
  const [open, close] = dice.pick(FRAMES);
  const body = dice.pick(Object.values(BODIES))(dice);
  const links = (): string =>
    dice.chance(0.5) ? `<ul>${repeat(dice, 2, 8, "<li>{link}</li>")}</ul>` : repeat(dice, 2, 6, "{link} ");
  const [top, bottom] = dice.chance(0.35) ? ["", ""] : [
    `[<header><nav>${links()}</nav></header>|<nav>${links()}</nav>|<div class="menu">${links()}</div>|]`,
    `[<aside><h3>{name}</h3>${links()}</aside>||][<footer>${links()}<p>{sentence}</p></footer>|<div id="footer">${links()}</div>|]`,
  ];
  return fill(
    `<html><head>[<title>{name}</title>|<title>{name}</title>|]</head><body>${top}${open}${body}${close}${bottom}</body></html>`,
    dice,
  );
}
