// The keys that work on every page, except in a text field, which has its own.

const TEXT_FIELDS =
  "textarea, [contenteditable], input:not([type=checkbox], [type=radio], [type=range])";
const ARROW_CONTROLS = "input, [role=radiogroup], [role=slider], [role=application]";

/** @type {Record<string, string>} */
const LESSON_KEYS = { pagedown: "next", pageup: "back", arrowright: "next", arrowleft: "back" };

/** @typedef {{presenting: boolean, concealed: boolean, lesson: boolean}} Mode */

/**
 * A stepper takes the arrows first, and a clicker's keys too unless a lesson is being presented.
 * @param {KeyboardEvent} event
 * @param {Mode} mode
 */
export function command(event, { presenting, concealed, lesson }) {
  const key = event.key?.toLowerCase(); // autofill sends events with no key
  if (event.defaultPrevented || event.altKey) return null;
  // A list that has been chosen from keeps the focus, but the clicker must go on working.
  const clicker = presenting && lesson && ["pagedown", "pageup"].includes(key);
  if (!clicker && event.target instanceof Element && event.target.matches(TEXT_FIELDS)) return null;
  if (event.ctrlKey || event.metaKey) {
    if (key === "z") return event.shiftKey ? "redo" : "undo";
    return key === "y" ? "redo" : null;
  }
  if (presenting && lesson && key in LESSON_KEYS) {
    const control = event.target instanceof Element && event.target.closest(ARROW_CONTROLS);
    return control && key.startsWith("arrow") ? null : LESSON_KEYS[key];
  }
  // A clicker's button for blanking the screen sends one of these.
  if (presenting && ["b", "."].includes(key)) return concealed ? "reveal" : "hide";
  return presenting && concealed && key === "pagedown" ? "reveal" : null;
}
