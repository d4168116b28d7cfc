// Every element of the page is made here. Strings only ever become text nodes, so nothing that a
// user wrote is read as markup.

/** @typedef {Node | string | number | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Attributes */

/**
 * `"button.primary.wide"` is a button with two classes. A function is a listener: `{ click() {} }`.
 * @template {string} T
 * @param {T} selector
 * @param {Attributes} [attributes]
 * @param {(Child | Child[])[]} children
 * @returns {Tagged<T, HTMLElementTagNameMap, HTMLElement>}
 */
export function h(selector, attributes = {}, ...children) {
  const [tag = "div", ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (element instanceof HTMLButtonElement) element.type = "button";
  return /** @type {any} */ (dress(element, classes, attributes, children));
}

/**
 * The same for SVG.
 * @template {string} T
 * @param {T} selector
 * @param {Attributes} [attributes]
 * @param {(Child | Child[])[]} children
 * @returns {Tagged<T, SVGElementTagNameMap, SVGElement>}
 */
export function s(selector, attributes = {}, ...children) {
  const [tag = "g", ...classes] = selector.split(".");
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return /** @type {any} */ (dress(element, classes, attributes, children));
}

/**
 * @template {string} T
 * @template Known, Other
 * @typedef {(T extends `${infer Tag}.${string}` ? Tag : T) extends infer Name extends keyof Known ? Known[Name] : Other} Tagged
 */

/**
 * @param {Element} element
 * @param {string[]} classes
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
function dress(element, classes, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value === null || value === undefined) continue;
    else if (typeof value !== "boolean" || name.startsWith("aria-"))
      element.setAttribute(name, String(value));
    else if (value) element.setAttribute(name, "");
  }
  if (classes.length) element.classList.add(...classes);
  element.append(...nodes(children));
  return element;
}

/** @param {(Child | Child[])[]} children */
function nodes(children) {
  return children.flat().flatMap((child) => {
    if (child === null || child === undefined || child === false) return [];
    return [typeof child === "number" ? String(child) : child];
  });
}

/**
 * Replace an element's children. The focus passes to the new control with the same `data-key`, or else
 * waits on the nearest element around that can hold it.
 * @param {Element} parent
 * @param {(Child | Child[])[]} children
 */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  const key = focused?.getAttribute("data-key");
  parent.replaceChildren(...nodes(children));
  if (!focused) return;
  const twin = key ? parent.querySelector(`[data-key="${CSS.escape(key)}"]:not(:disabled)`) : focused;
  const heir = twin?.isConnected ? twin : parent.closest("[tabindex]");
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/**
 * Like `fill`, but it leaves the page alone when nothing looks different, so that a click which
 * straddles an update is not lost. Listeners must not close over what the markup does not show.
 * @param {Element} parent
 * @param {(Child | Child[])[]} children
 */
export function refresh(parent, ...children) {
  const next = /** @type {Element} */ (parent.cloneNode(false));
  next.append(...nodes(children));
  if (!next.isEqualNode(parent)) fill(parent, [...next.childNodes]);
}

/**
 * Give a row the class `more` while some of it lies past its end, since a phone shows no scroll bar.
 * @param {HTMLElement} row
 */
export function sliding(row) {
  const check = () => row.classList.toggle("more", row.scrollLeft + row.clientWidth < row.scrollWidth - 2);
  row.addEventListener("scroll", check);
  new ResizeObserver(check).observe(row);
  return row;
}

export function calm() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
