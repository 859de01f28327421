// The board and its feed are separate scripts, and either may run first. They meet here.

/**
 * @typedef {object} Link
 * @property {import("./types.js").Live} [live]
 * @property {import("../queue.js").Queue<import("./types.js").Gesture>} [queue]
 * @property {() => void} [refresh]
 */

/**
 * @param {HTMLElement} parent the element of either component
 * @returns {Link}
 */
export function linkAround(parent) {
  /** @type {Element & {bnLink?: Link}} */
  const container = parent.closest("[class*=st-key-drawing-]") ?? parent;
  return (container.bnLink ??= {});
}
