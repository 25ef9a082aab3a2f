import { compareVersions } from "../../../ml/change/compare.ts";

export const PROSE =
  "<p>The reading room is on the first floor, and anyone may use it without joining the library.</p>" +
  "<p>Maps and newspapers are fetched from the store on request, which usually takes about half an hour.</p>";

/** Compares two versions of a page in which `⟦old→new⟧` marks what differs. */
export function compare(html) {
  const [before, after] = ["$1", "$2"].map((side) => html.replace(/⟦(.*?)→(.*?)⟧/gs, side));
  return compareVersions("http://library.test/rooms/", before, after);
}

export const page = (content, around = "") =>
  `<title>Town library</title><nav><a href="/">Home</a> <a href="/rooms/">Rooms</a></nav>
  <main><h1>Reading room</h1>${PROSE}${content}</main>${around}<footer><a href="/contact">Contact</a></footer>`;
