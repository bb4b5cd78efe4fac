// Builds elements. Text is only ever added as text, so nothing that a student wrote can become markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat()) {
    if (child) element.append(child);
  }
}

/**
 * @param {string} key The key that does the same, if there is one.
 * @param {string} text
 * @param {() => unknown} onclick
 * @param {boolean} [isPressed]
 */
export function button(key, text, onclick, isPressed) {
  const ariaPressed = isPressed === undefined ? null : String(isPressed);
  return make("button", { type: "button", onclick, ariaPressed }, key && make("kbd", {}, key), text);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {Child} text */
export function warning(text) {
  return text && make("p", { className: "warning" }, text);
}

/** @param {string} text */
export function faint(text) {
  return make("span", { className: "faint" }, text);
}

/** @param {number} points */
export function signed(points) {
  return points > 0 ? `+${points}` : String(points);
}
