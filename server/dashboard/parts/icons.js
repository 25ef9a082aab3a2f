/** @typedef {keyof typeof PATHS} IconName */

const SVG = "http://www.w3.org/2000/svg";

/** Strokes on a grid of 24 by 24. */
const PATHS = {
  back: "M19 12H5m6-6-6 6 6 6",
  check: "m5 13 4 4L19 7",
  clock: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16m0 4v4l3 2",
  cross: "M6 6l12 12M18 6 6 18",
  download: "M12 4v11m-5-4 5 5 5-5M5 20h14",
  feed: "M5 5a14 14 0 0 1 14 14M5 11a8 8 0 0 1 8 8M5.5 18.5h.1",
  form: "M4 5h16v5H4zM4 14h9v5H4zM17 16.5h3",
  menu: "M4 7h16M4 12h16M4 17h16",
  page: "M6 3h8l4 4v14H6zM9 12h6M9 16h6",
  pause: "M9 5v14M15 5v14",
  play: "M7 5v14l12-7z",
  plus: "M12 5v14M5 12h14",
  refresh: "M20 12a8 8 0 1 1-2.5-5.8L20 9m0-5v5h-5",
  search: "M11 4a7 7 0 1 0 0 14 7 7 0 0 0 0-14m5 12 5 5",
  stop: "M6 6h12v12H6z",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  warning: "M12 4 2.5 20h19zM12 10v4m0 3v.1",
};

/**
 * An inline SVG icon.
 * @param {IconName} name
 */
export function icon(name) {
  const svg = document.createElementNS(SVG, "svg");
  const path = document.createElementNS(SVG, "path");
  path.setAttribute("d", PATHS[name]);
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.classList.add("icon");
  svg.append(path);
  return svg;
}
