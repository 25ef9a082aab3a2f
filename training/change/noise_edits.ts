// Edits that no reader would care about.
import type { Dice } from "./dice.ts";
import type { Outline } from "./outline.ts";
import { fill, twice } from "./phrases.ts";
import { type Editor, inserted, rewritten, type Splice, spotInContent } from "./splices.ts";

const AGE = "[Posted|Updated|Published|Last edited|Asked|By {name} ·|] [{~age}|<time>{~age}</time>]";
const METERS = [
  AGE,
  AGE,
  "{~count} [views|views|likes|comments|shares|reads|downloads|followers|people are viewing this|users online|Aufrufe]",
  "[Views|Visitors|Hits|Page views|Online now|Likes]: {~count}",
  "[You are visitor number {~count}|This page has been viewed {~count} times.|Read {~count} times]",
  "{date} · {~count} views[ · {~count} comments| · {~age}|]",
  "[Request ID|Session|Trace|Build|Ray ID|Token|Ref|][:|] {~token}",
  "[Generated|Rendered|Page generated|Server time:|Current time:|Cached|Retrieved] [at |]{~clock}[ UTC|]",
  "[Page generated|Rendered|Served|Loaded] in [0.{~nn}{~n} seconds|{~count} ms]",
  `<span class="[views|counter|view-count|likes|hits]">[{word} |]{~count}[ {word}|]</span>`,
];
const MARGINALIA = [
  "[©|Copyright|Copyright ©] [2001-|]{~year} {name}[. All rights reserved.|]",
  "[Today is|Generated on|Page generated] {~date}",
  "[Build|Revision|Powered by {name}|Served by web] {~n}.{~count}",
  "[Version |v|Site version |App ]{n}.{~nn}.{~n}[.{~nn}{~n}|]",
  "[Language: |]<select><option>{~name}<option>{name}<option>{name}</select>",
];
const FURNISHINGS = [
  "{~date}",
  "{name} {~nn}°C",
  "Basket ({~n})",
  "{~sentence}",
  "Tip of the day: {~sentence}",
  "v{n}.{~n}.{~count}",
];
const PITCH = "[{~story}|{~sentence}|{~headline} from {~price}! {~link}|<h4>{~headline}</h4><p>{~sentence}</p>{~link}]";
const PROMOTIONS = [
  `<div [class|id]="[ad|ads|advert|advertisement|ad-slot|ad-banner|sponsored|promo]">${PITCH}</div>`,
  `<aside class="[ad|sponsor|promo]">${PITCH}</aside>`,
  "<p>[Advertisement|Sponsored|Ad]: [{~story}|{~sentence}]</p>",
  `<div><p>[Advertisement|Sponsored]</p><p>[{~story}|{~headline}]</p></div>`,
  `<div class="[related|recommended|trending|popular-posts]"><h3>{name}</h3><ul>${
    "<li>{~story}[| {~price}]</li>".repeat(4)
  }</ul></div>`,
  `<div class="[cookie-notice|consent]"><p>{~paragraph}</p><button>Accept</button></div>`,
];
const MARKUP = [
  `<form method="post"><input type="hidden" name="[csrf|{~word}]" value="{~token}"></form>`,
  "<div>{~sign}</div>",
  `<script>window.state = "{~token}"</script>`,
  `<script src="/app.{~hex}.js"></script><link rel="stylesheet" href="/site.css?v={~hex}">`,
  `<style>.{word} { margin: {~n}px }</style><div class="{~word} {~word}" style="top: {~n}px"></div>`,
  `<img src="/pixel?{~token}"><a href="/{~word}?{~token}"></a>[<div><hr></div>|<iframe src="/{~hex}"></iframe>]`,
];
const BOXES = [["<aside>", "</aside>"], ["<footer>", "</footer>"], ["<nav>", "</nav>"], [
  `<div class="sidebar">`,
  "</div>",
], ["<header>", "</header>"]];

type Spot = (page: Outline, dice: Dice) => number | undefined;

const margin: Spot = ({ body }, dice) => dice.pick([body.start, body.end, body.end]);
const anywhere: Spot = (page, dice) => dice.pick([margin, spotInContent])(page, dice);
const underLongText: Spot = ({ content }) => content.length < 12 ? undefined : content.at(-1)!.end;
const inSentence: Spot = ({ content }, dice) => dice.pick(content).texts.at(-1)!.end;

function planting(spot: Spot, templates: string[], frames: string[][], absentBefore: number = 0): Editor {
  return (page, dice) => {
    const at = spot(page, dice);
    const [open, close] = dice.pick(frames);
    const [before, after] = twice(open + dice.pick(templates) + close, dice);
    return at === undefined ? undefined : inserted(at, [dice.chance(absentBefore) ? "" : before, after]);
  };
}

function shuffledSidebar(page: Outline, dice: Dice): Splice {
  const [open, close] = dice.pick([...BOXES, ["<div>", "</div>"]]);
  const item = dice.pick(["{link}", "{story}", open === "<div>" ? "{link}" : "{name}"]);
  const items = dice.several(3, 10, () => fill(`<li>${item}</li>`, dice));
  const list = (): string => `${open}<ul>${dice.shuffled(items).join("")}</ul>${close}`;
  return inserted(margin(page, dice)!, [list(), list()]);
}

/** All that is around the content is new. */
function redesign(page: Outline, dice: Dice): Splice {
  const furniture = (): string => {
    const [open, close] = dice.pick(BOXES);
    const item = `<li class="{word}-{word}">[{link}|{link}|{name}]</li>`;
    return fill(
      `${open}<ul>${item.repeat(dice.int(1, 50))}</ul>${close}${
        MARKUP.join("").replaceAll("~", "").repeat(dice.int(0, 8))
      }`,
      dice,
    );
  };
  return inserted(margin(page, dice)!, [furniture(), furniture()]);
}

function renamedMenuItem(page: Outline, dice: Dice): Splice | undefined {
  return page.menuTexts.length ? rewritten(page, dice.pick(page.menuTexts), () => fill("{name}", dice)) : undefined;
}

/** The same words in other markup. */
function restyled(page: Outline, dice: Dice): Splice {
  return rewritten(
    page,
    dice.pick(dice.pick(page.content).texts),
    (old) =>
      dice.pick([
        `<b>${old}</b>`,
        `<a href="/more">${old}</a>`,
        old.replace(". ", ".<br>"),
        old.replace(/\b \b/, "<br>"),
      ]),
  );
}

const LINES = [["<p>", "</p>"], ["<div>", "</div>"], ["<p><small>", "</small></p>"], [`<div class="meta">`, "</div>"]];
const BANNERS = [[`<div class="[banner|top-banner|announcement-banner]">`, "</div>"], ["<header>", "</header>"]];
const UNSEEN = [[`<div [hidden|style="display:none"]>`, "</div>"]];
const ADVERTS = [[`<div class="[ad|advert|sponsored]">`, "</div>"]];
const BARE = [["", ""]];
const meter = planting(anywhere, METERS, LINES);
const promotion = planting(anywhere, PROMOTIONS, BARE, 0.2);

export const markupNoise: Editor = planting(margin, MARKUP, BARE, 0.3);

export const NOISE_EDITS: Editor[] = [
  meter,
  meter,
  meter,
  planting(inSentence, [AGE, "({~count} views)", "Session {~token}"], [[" ", ""]]),
  planting(margin, [...METERS, ...MARGINALIA], [...LINES, ...BOXES]),
  planting(margin, MARGINALIA, LINES),
  planting(underLongText, MARGINALIA, LINES),
  planting(anywhere, ["<p>{~paragraph}</p>", "<h3>{~name}</h3><ul><li>{~paragraph}<li>{~sentence}</ul>"], UNSEEN, 0.5),
  planting(({ body }) => body.start, ["{~sentence}[| {~link}]", "{~story}"], BANNERS, 0.3),
  planting(margin, FURNISHINGS, BOXES),
  planting(margin, [`<ul>${"<li>{~story}</li>".repeat(5)}</ul>`], BOXES),
  promotion,
  promotion,
  planting(
    spotInContent,
    ["{~headline}[ from| for| only] {~price}", "{~headline}, {~n}% off", "{~name} {~count} {~word}"],
    ADVERTS,
    0.2,
  ),
  shuffledSidebar,
  redesign,
  renamedMenuItem,
  restyled,
];
