// The only way in which the dashboard makes elements. A string always becomes a text node, never markup.

/** @typedef {Node | string | false | null | undefined | Children} Child */
/** @typedef {{ [index: number]: Child, length: number }} Children */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: never) => unknown)>} Attributes */
/**
 * @template {string} Selector
 * @typedef {Selector extends `${infer Tag}.${string}` ? ElementOf<Tag>
 *   : Selector extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[Selector] : HTMLElement} ElementOf
 */

/**
 * Makes `tag.class.class`. An attribute that is a function is a listener, and one that is false is left out.
 * @template {string} Selector
 * @param {Selector} selector
 * @param {...(Attributes | Child)} children
 * @returns {ElementOf<Selector>}
 */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  const attributes = children[0]?.constructor === Object ? /** @type {Attributes} */ (children.shift()) : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name.slice("on".length), /** @type {EventListener} */ (value));
    } else if (isShown(value)) element.setAttribute(name, value === true ? "" : String(value));
  }
  return /** @type {ElementOf<Selector>} */ (fill(element, /** @type {Child[]} */ (children)));
}

/**
 * Replaces an element's children. Lists are flattened; false, null and undefined are left out.
 * @template {Element} Parent
 * @param {Parent} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  const fragment = document.createDocumentFragment();
  for (const child of /** @type {unknown[]} */ (children).flat(Infinity)) {
    if (isShown(child)) fragment.append(child instanceof Node ? child : String(child));
  }
  element.replaceChildren(fragment);
  return element;
}

const drawnFrom = new WeakMap();

/**
 * Fills an element with `draw(data)` only if the data has changed, so that focus and selected text survive.
 * @template Data
 * @param {Element} element
 * @param {Data} data
 * @param {(data: Data) => Child} draw
 */
export function redraw(element, data, draw) {
  const key = JSON.stringify(data);
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  const controls = () => all(element, "button, a");
  const before = controls();
  const focused = before.findIndex((control) => control === document.activeElement);
  fill(element, draw(data));
  if (focused < 0) return;
  // When controls come or go, the same place may hold one that does something else.
  const after = controls();
  const isSame = (/** @type {Element} */ control) => control.textContent === before[focused].textContent;
  (after.length === before.length ? after[focused] : after.find(isSame))?.focus();
}

/**
 * A crawled URL is a link only if it is a web address: a form's action, for one, may be `javascript:`.
 * @param {string} url
 */
export function outsideLink(url, label = url) {
  if (!/^https?:$/.test(URL.parse(url)?.protocol ?? "")) return h("span.url", label);
  return h("a.url", { href: url, target: "_blank", rel: "noopener noreferrer" }, label);
}

/**
 * The HTML elements under `parent` that match `selector`.
 * @param {Element} parent
 * @param {string} selector
 * @returns {HTMLElement[]}
 */
export function all(parent, selector) {
  return [.../** @type {NodeListOf<HTMLElement>} */ (parent.querySelectorAll(selector))];
}

/** @param {unknown} value */
function isShown(value) {
  return value !== false && value !== null && value !== undefined;
}
