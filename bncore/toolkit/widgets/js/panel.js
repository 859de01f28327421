// Shows markup made by the server, and reports clicks on its buttons and text in its fields.

import { patch } from "./patch.js";
import { Queue } from "./queue.js";

/** @typedef {{pick?: string, row?: number, column?: number, text?: string}} PanelEvent */

/** @type {Record<string, number>} */
const ROW_STEP = { ArrowUp: -1, ArrowDown: 1, Enter: 1 };

/** @param {HTMLInputElement} field */
function placeOf({ dataset }) {
  return { row: Number(dataset.row), column: Number(dataset.column) };
}

class Panel {
  /** @type {Queue<PanelEvent>} */
  queue = new Queue();
  root = document.createElement("div");
  /** @type {EventTarget | null} the field that holds text not yet sent */
  typing = null;

  /** @param {HTMLElement} parent */
  constructor(parent) {
    parent.append(this.root);
    this.root.onclick = ({ target }) => {
      const pick = target instanceof Element && target.closest("[data-pick]");
      if (pick) this.queue.send({ pick: pick.getAttribute("data-pick") ?? "" });
    };
    this.root.oninput = ({ target }) => (this.typing = target);
    this.root.addEventListener("focusout", () => this.commit());
    this.root.addEventListener("focusin", ({ target }) => {
      if (target instanceof HTMLInputElement) target.select();
    });
    this.root.onpaste = (event) => this.paste(event);
    this.root.onkeydown = (event) => this.key(event);
  }

  commit() {
    const field = this.typing;
    this.typing = null;
    if (!(field instanceof HTMLInputElement)) return;
    this.queue.send({ ...placeOf(field), text: field.value });
  }

  /** @param {ClipboardEvent} event */
  paste(event) {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!(event.target instanceof HTMLInputElement) || !/[\t\r\n]/.test(text)) return;
    event.preventDefault();
    this.typing = null;
    this.queue.send({ ...placeOf(event.target), text });
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const field = event.target;
    if (!(field instanceof HTMLInputElement) || event.isComposing) return;
    if ((event.ctrlKey || event.metaKey) && /^[zy]$/i.test(event.key) && field !== this.typing) {
      // With nothing half typed, undo is meant for the page, which ignores keys in a field.
      event.preventDefault();
      this.root.dispatchEvent(new KeyboardEvent("keydown", event));
    } else if (event.key === "Escape") {
      this.typing = null;
      field.value = field.defaultValue;
    } else if (event.key in ROW_STEP) {
      event.preventDefault();
      this.commit();
      const { row, column } = placeOf(field);
      const selector = `[data-row="${row + ROW_STEP[event.key]}"][data-column="${column}"]`;
      const next = this.root.querySelector(selector);
      if (next instanceof HTMLInputElement) next.focus();
      else field.select();
    }
  }

  /** @param {string} markup */
  show(markup) {
    const wanted = document.createElement("template");
    wanted.innerHTML = markup;
    const fields = () => [...this.root.querySelectorAll("input")];
    const before = new Map(fields().map((field) => [field, isAllSelected(field)]));
    patch(this.root, wanted.content);
    for (const field of fields()) {
      const { row, column } = placeOf(field);
      const sent = this.queue.pending.some((edit) => edit.row === row && edit.column === column);
      if (field === this.typing || sent) continue;
      // Once typed in, a field no longer follows the attribute that was patched.
      if (field.value !== field.defaultValue) field.value = field.defaultValue;
      if (field === document.activeElement && before.get(field)) field.select();
    }
  }
}

/** @param {HTMLInputElement} field */
function isAllSelected(field) {
  return field.selectionStart === 0 && field.selectionEnd === field.value.length;
}

/** @type {WeakMap<HTMLElement, Panel>} */
const panels = new WeakMap();

/** @param {import("./queue.js").Component<{markup: string}>} component */
export default function (component) {
  const panel = panels.get(component.parentElement) ?? new Panel(component.parentElement);
  panels.set(component.parentElement, panel);
  panel.queue.sync(component);
  panel.show(component.data.markup);
}
