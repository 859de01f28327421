// Undo and redo, anywhere on the page except in a text field, which has its own.

import { Queue } from "./queue.js";

const TEXT_FIELDS =
  "textarea, [contenteditable], input:not([type=checkbox], [type=radio], [type=range])";

/** @type {Queue<{redo: boolean}>} */
const presses = new Queue();

/** @param {KeyboardEvent} event */
function historyKey(event) {
  const key = event.key?.toLowerCase(); // autofill sends events with no key
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return;
  if (event.defaultPrevented) return;
  if (event.target instanceof Element && event.target.matches(TEXT_FIELDS)) return;
  event.preventDefault();
  presses.send({ redo: key === "y" || event.shiftKey });
}

/** @param {import("./queue.js").Component<{}>} component */
export default function (component) {
  presses.sync(component);
  window.addEventListener("keydown", historyKey);
  return () => window.removeEventListener("keydown", historyKey);
}
