// The keys that work on every page, except in a text field, which has its own.

const TEXT_FIELDS =
  "textarea, [contenteditable], input:not([type=checkbox], [type=radio], [type=range])";

/** @typedef {{presenting: boolean, concealed: boolean}} Mode */

/**
 * A stepper takes a clicker's Page Down first, so here it has no step to go to.
 * @param {KeyboardEvent} event
 * @param {Mode} mode
 */
export function command(event, { presenting, concealed }) {
  const key = event.key?.toLowerCase(); // autofill sends events with no key
  if (event.defaultPrevented || event.altKey) return null;
  if (event.target instanceof Element && event.target.matches(TEXT_FIELDS)) return null;
  if (event.ctrlKey || event.metaKey) {
    if (key === "z") return event.shiftKey ? "redo" : "undo";
    return key === "y" ? "redo" : null;
  }
  // A clicker's button for blanking the screen sends one of these.
  if (presenting && ["b", "."].includes(key)) return concealed ? "reveal" : "hide";
  return presenting && concealed && key === "pagedown" ? "reveal" : null;
}
