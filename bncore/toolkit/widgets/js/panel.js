// Shows markup made by the server, and reports clicks on its buttons and text in its fields.

import { patch } from "./patch.js";
import { Queue } from "./queue.js";

/** @typedef {{row: number, column: number, text: string, opening?: number}} Edit */
/** @typedef {Partial<Edit> & {pick?: string}} Sent */
/** @typedef {{markup: string, opening?: number, refused?: [number, number, string][]}} Data */

/** @type {Record<string, number>} */
const ROW_STEP = { ArrowUp: -1, ArrowDown: 1, Enter: 1 };

/** @param {HTMLInputElement} field */
function placeOf({ dataset }) {
  return { row: Number(dataset.row), column: Number(dataset.column) };
}

class Panel {
  /** @type {Queue<Sent>} */
  queue = new Queue();
  root = document.createElement("div");
  /** @type {EventTarget | null} the field that holds text not yet sent */
  typing = null;
  /** @type {number | undefined} what the page had open when it drew this, and when typing began */
  opening;
  /** @type {number | undefined} */
  typedInto;

  /** @param {HTMLElement} parent */
  constructor(parent) {
    parent.append(this.root);
    this.root.onclick = ({ target, detail }) => {
      const pick = target instanceof Element && target.closest("[data-pick]");
      // The second click of a double click on ✕ would remove the row that has moved under it.
      if (!pick || (detail > 1 && pick.textContent === "✕")) return;
      this.queue.send({ pick: pick.getAttribute("data-pick") ?? "" });
    };
    this.root.oninput = ({ target }) => {
      if (this.typing !== target) this.typedInto = this.opening;
      this.typing = target;
    };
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
    this.queue.send({ ...placeOf(field), text: field.value, opening: this.typedInto });
  }

  /** @param {ClipboardEvent} event */
  paste(event) {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!(event.target instanceof HTMLInputElement) || !/[\t\r\n]/.test(text)) return;
    event.preventDefault();
    this.typing = null;
    this.queue.send({ ...placeOf(event.target), text, opening: this.opening });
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

  /** @param {Data} data */
  show({ markup, opening, refused = [] }) {
    this.opening = opening;
    const wanted = document.createElement("template");
    wanted.innerHTML = markup;
    for (const [row, column, text] of refused) {
      const field = wanted.content.querySelector(`[data-row="${row}"][data-column="${column}"]`);
      field?.setAttribute("value", text);
      field?.setAttribute("aria-invalid", "true");
    }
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

/** @param {import("./queue.js").Component<Data>} component */
export default function (component) {
  const fresh = !panels.has(component.parentElement);
  const panel = panels.get(component.parentElement) ?? new Panel(component.parentElement);
  panels.set(component.parentElement, panel);
  panel.queue.sync(component);
  panel.show(component.data);
  const first = (/** @type {string} */ cell) => panel.root.querySelector(`.bn-focus ${cell}`);
  const field = fresh && (first('input[value=""]') ?? first("input"));
  if (field instanceof HTMLInputElement) field.focus();
}
