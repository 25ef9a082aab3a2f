// The only way in which the dashboard makes elements. A string always becomes a text node, never markup.

/** Makes `tag.class.class`. An attribute that is a function is a listener, and one that is false is left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (isShown(value)) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

/** Replaces an element's children. Lists are flattened; false, null and undefined are left out. */
export function fill(element, ...children) {
  const fragment = document.createDocumentFragment();
  for (const child of children.flat(Infinity).filter(isShown)) fragment.append(child);
  element.replaceChildren(fragment);
  return element;
}

const drawnFrom = new WeakMap();

/** Fills an element with `draw(data)` only if the data has changed, so that focus and selected text survive. */
export function redraw(element, data, draw) {
  const key = JSON.stringify(data);
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  const controls = () => [...element.querySelectorAll("button, a")];
  const focused = controls().indexOf(document.activeElement);
  fill(element, draw(data));
  controls()[focused]?.focus();
}

/** A crawled URL is a link only if it is a web address: a form's action, for one, may be `javascript:`. */
export function outsideLink(url, label = url) {
  if (!/^https?:$/.test(URL.parse(url)?.protocol)) return h("span.url", label);
  return h("a.url", { href: url, target: "_blank", rel: "noopener noreferrer" }, label);
}

function isShown(value) {
  return value !== false && value !== null && value !== undefined;
}
