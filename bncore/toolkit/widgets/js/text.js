// A box for several lines of text, which reports them at each pause in the typing.

import { Queue } from "./queue.js";

const PAUSE = 250; // milliseconds

class TextBox {
  /** @type {Queue<{text: string}>} */
  queue = new Queue();
  area = document.createElement("textarea");
  /** @type {number | undefined} runs while there is text not yet sent */
  timer = undefined;

  /** @param {HTMLElement} parent */
  constructor(parent) {
    Object.assign(this.area, { className: "bn-text", spellcheck: false, autocapitalize: "off" });
    parent.append(this.area);
    this.area.oninput = () => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.commit(), PAUSE);
    };
    this.area.onblur = () => this.commit();
  }

  commit() {
    if (this.timer === undefined) return;
    clearTimeout(this.timer);
    this.timer = undefined;
    this.queue.send({ text: this.area.value });
  }

  /** @param {TextData} data */
  show({ text, label, placeholder, rows, most, invalid }) {
    Object.assign(this.area, { ariaLabel: label, placeholder, rows, maxLength: most });
    this.area.ariaInvalid = String(invalid);
    const ahead = this.timer !== undefined || this.queue.pending.length > 0;
    if (!ahead && this.area.value !== text) this.area.value = text;
  }
}

/**
 * @typedef {object} TextData
 * @property {string} text
 * @property {string} label
 * @property {string} placeholder
 * @property {number} rows
 * @property {number} most
 * @property {boolean} invalid
 * @property {boolean} focus
 */

/** @type {WeakMap<HTMLElement, TextBox>} */
const textBoxes = new WeakMap();

/** @param {import("./queue.js").Component<TextData>} component */
export default function (component) {
  const fresh = !textBoxes.has(component.parentElement);
  const box = textBoxes.get(component.parentElement) ?? new TextBox(component.parentElement);
  textBoxes.set(component.parentElement, box);
  box.queue.sync(component);
  box.show(component.data);
  if (fresh && component.data.focus) box.area.focus();
}
