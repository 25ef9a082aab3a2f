// Edits that no reader would care about.
import type { Outline } from "./outline.ts";
import { type EditGenerator, inserted, offsetInContent, type Patch, rewritten } from "./patches.ts";
import type { Random } from "./random.ts";
import { fill, fillTwice } from "./templates.ts";

const AGE = "[Posted|Updated|Published|Last edited|Asked|By {name} ·|] [{~age}|<time>{~age}</time>]";
const COUNTERS = [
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
const COUNTDOWNS = [
  "[Ends in|Offer ends in|Closes in|Time left:] [{~n} days|{~n}h {~nn}m|{~n} hours {~nn} minutes]",
  "Order within {~n} hrs {~nn} mins[| to get it by {~weekday}]",
];
const FOOTER_LINES = [
  "[©|Copyright|Copyright ©] [2001-|]{~year} {name}[. All rights reserved.|]",
  "[Today is|Generated on|Page generated] {~date}",
  "[Build|Revision|Powered by {name}|Served by web] {~n}.{~count}",
  "[Version |v|Site version |App ]{n}.{~nn}.{~n}[.{~nn}{~n}|]",
  "[Language: |]<select><option>{~name}<option>{name}<option>{name}</select>",
];
const WIDGETS = [
  "{~date}",
  "{name} {~nn}°C",
  "Basket ({~n})",
  "{~sentence}",
  "Tip of the day: {~sentence}",
  "v{n}.{~n}.{~count}",
];
const AD_TEXT =
  "[{~story}|{~sentence}|{~headline} from {~price}! {~link}|<h4>{~headline}</h4><p>{~sentence}</p>{~link}]";
const PROMOTIONS = [
  `<div [class|id]="[ad|ads|advert|advertisement|ad-slot|ad-banner|sponsored|promo]">${AD_TEXT}</div>`,
  `<aside class="[ad|sponsor|promo]">${AD_TEXT}</aside>`,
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

type Locator = (page: Outline, random: Random) => number | undefined;

const margin: Locator = ({ body }, random) => random.pick([body.start, body.end, body.end]);
const anywhere: Locator = (page, random) => random.pick([margin, offsetInContent])(page, random);
const underLongText: Locator = ({ content }) => content.length < 12 ? undefined : content.at(-1)!.end;
const inSentence: Locator = ({ content }, random) => random.pick(content).texts.at(-1)!.end;

/** Inserts a filled-in template inside a frame. `absentBefore` is the probability that the first version lacks it. */
function insertion(locate: Locator, templates: string[], frames: string[][], absentBefore: number = 0): EditGenerator {
  return (page, random) => {
    const at = locate(page, random);
    const [open, close] = random.pick(frames);
    const [before, after] = fillTwice(open + random.pick(templates) + close, random);
    return at === undefined ? undefined : inserted(at, [random.chance(absentBefore) ? "" : before, after]);
  };
}

function shuffledSidebar(page: Outline, random: Random): Patch {
  const [open, close] = random.pick([...BOXES, ["<div>", "</div>"]]);
  const item = random.pick(["{link}", "{story}", open === "<div>" ? "{link}" : "{name}"]);
  const items = random.several(3, 10, () => fill(`<li>${item}</li>`, random));
  const list = (): string => `${open}<ul>${random.shuffled(items).join("")}</ul>${close}`;
  return inserted(margin(page, random)!, [list(), list()]);
}

/** All that is around the content is new. */
function redesign(page: Outline, random: Random): Patch {
  const boilerplate = (): string => {
    const [open, close] = random.pick(BOXES);
    const item = `<li class="{word}-{word}">[{link}|{link}|{name}]</li>`;
    return fill(
      `${open}<ul>${item.repeat(random.int(1, 50))}</ul>${close}${
        MARKUP.join("").replaceAll("~", "").repeat(random.int(0, 8))
      }`,
      random,
    );
  };
  return inserted(margin(page, random)!, [boilerplate(), boilerplate()]);
}

function renamedMenuItem(page: Outline, random: Random): Patch | undefined {
  return page.menuTexts.length ? rewritten(page, random.pick(page.menuTexts), () => fill("{name}", random)) : undefined;
}

/** The same words in other markup. */
function restyled(page: Outline, random: Random): Patch {
  return rewritten(
    page,
    random.pick(random.pick(page.content).texts),
    (old) =>
      random.pick([
        `<b>${old}</b>`,
        `<a href="/more">${old}</a>`,
        old.replace(". ", ".<br>"),
        old.replace(/\b \b/, "<br>"),
      ]),
  );
}

const LINES = [["<p>", "</p>"], ["<div>", "</div>"], ["<p><small>", "</small></p>"], [`<div class="meta">`, "</div>"]];
const BANNERS = [[`<div class="[banner|top-banner|announcement-banner]">`, "</div>"], ["<header>", "</header>"]];
const HIDDEN = [[`<div [hidden|style="display:none"]>`, "</div>"]];
const ADVERTS = [[`<div class="[ad|advert|sponsored]">`, "</div>"]];
const BARE = [["", ""]];
const counter = insertion(anywhere, COUNTERS, LINES);
const promotion = insertion(anywhere, PROMOTIONS, BARE, 0.2);

/** Changes only markup, such as a script, a style or a hidden field. */
export const markupNoise: EditGenerator = insertion(margin, MARKUP, BARE, 0.3);

/** The generators of insignificant edits. One that is listed twice is drawn twice as often. */
export const NOISE_EDITS: EditGenerator[] = [
  counter,
  counter,
  counter,
  insertion(anywhere, COUNTDOWNS, LINES),
  insertion(inSentence, [AGE, "({~count} views)", "Session {~token}"], [[" ", ""]]),
  insertion(margin, [...COUNTERS, ...FOOTER_LINES], [...LINES, ...BOXES]),
  insertion(margin, FOOTER_LINES, LINES),
  insertion(underLongText, FOOTER_LINES, LINES),
  insertion(anywhere, ["<p>{~paragraph}</p>", "<h3>{~name}</h3><ul><li>{~paragraph}<li>{~sentence}</ul>"], HIDDEN, 0.5),
  insertion(({ body }) => body.start, ["{~sentence}[| {~link}]", "{~story}"], BANNERS, 0.3),
  insertion(margin, WIDGETS, BOXES),
  insertion(margin, [`<ul>${"<li>{~story}</li>".repeat(5)}</ul>`], BOXES),
  promotion,
  promotion,
  insertion(
    offsetInContent,
    ["{~headline}[ from| for| only] {~price}", "{~headline}, {~n}% off", "{~name} {~count} {~word}"],
    ADVERTS,
    0.2,
  ),
  shuffledSidebar,
  redesign,
  renamedMenuItem,
  restyled,
];
