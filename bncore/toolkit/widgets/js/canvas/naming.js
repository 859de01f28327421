// The field in which a node's name is typed, on top of the drawing.

import { html } from "./dom.js";

/** @import { Editor } from "./editor.js" */

const HALF_WIDTH = 80;

/**
 * @param {Editor} editor
 * @param {import("./types.js").Point} at
 * @param {string} offered the old name, or a suggestion
 * @param {(name: string) => void} accept
 */
export function askName(editor, at, offered, accept) {
  const { camera, graph } = editor;
  const { words } = editor.setup;
  const renaming = graph.nodes.has(offered);
  const label = renaming ? words.newName : words.name;
  const field = html("input", { class: "bn-naming", "aria-label": label, enterkeyhint: "done" });
  const { x, y } = camera.onStage(at);
  field.style.left = `${Math.min(Math.max(x, HALF_WIDTH), camera.width - HALF_WIDTH)}px`;
  field.style.top = `${Math.min(Math.max(y, 18), camera.height - 18)}px`;
  field.value = offered;
  const typed = () => field.value.trim();
  const taken = () => typed() !== offered && editor.has(typed());
  const open = new AbortController();
  const { signal } = open;
  const close = (/** @type {boolean} */ keep) => {
    open.abort();
    field.remove();
    editor.say("");
    if (keep && typed() && !(renaming && typed() === offered)) accept(typed());
  };
  field.addEventListener("input", () => {
    field.ariaInvalid = String(taken());
    editor.say(taken() ? words.hintTaken : words.hintName);
  });
  field.addEventListener("blur", () => close(true), { signal });
  field.addEventListener("keydown", ({ key, isComposing }) => {
    if (isComposing || !(key === "Escape" || (key === "Enter" && !taken()))) return;
    close(key === "Enter");
    editor.stage.focus({ preventScroll: true });
  });
  editor.frame.append(field);
  field.focus({ preventScroll: true });
  field.select();
  editor.say(words.hintName);
}
