// The stepper's keys, which include those that a clicker sends, its clock, and its focus.

import { Queue } from "./queue.js";

/** @type {Record<string, number>} */
const STEP_KEYS = { ArrowLeft: -1, ArrowRight: 1, PageUp: -1, PageDown: 1 };
// Their buttons and chips take the focus too, and the arrows then still belong to the box.
const BOXES = ":--multi-select, :--number-input";
const AFTER_CLICK_MS = 800;

/** @param {Event} event */
function wordsUnder({ target }) {
  const button = target instanceof Element && target.closest("[class*=st-key-stepper-] button");
  return (button && button.textContent) || undefined;
}

class Keys {
  /** @type {Queue<{by: number, quiet?: boolean}>} */
  queue = new Queue();
  listening = new AbortController();
  tabbed = false;
  timer = 0;
  pressedAt = -Infinity;
  /** @type {EventTarget | null} */
  focused = null;
  /** @type {string | undefined} the words on the stepper's button when it was pressed */
  pressed;

  constructor() {
    const options = { capture: true, signal: this.listening.signal };
    window.addEventListener("pointerdown", (event) => this.pointer(event), options);
    window.addEventListener("click", (event) => this.click(event), options);
    window.addEventListener("focusin", ({ target }) => (this.focused = target), options);
    window.addEventListener("keydown", (event) => this.key(event), options);
  }

  /** @param {PointerEvent} event */
  pointer(event) {
    this.tabbed = false;
    this.pressedAt = performance.now();
    this.pressed = wordsUnder(event);
  }

  /**
   * Last may turn into First while it is held, or Pause into Play. It has then had its effect.
   * @param {MouseEvent} event
   */
  click(event) {
    if (event.detail && this.pressed && this.pressed !== wordsUnder(event)) event.stopPropagation();
  }

  /** A tick just after a click would start a run that cancels the click's. */
  tick() {
    const wait = this.pressedAt + AFTER_CLICK_MS - performance.now();
    if (wait > 0) this.timer = window.setTimeout(() => this.tick(), wait);
    else this.queue.send({ by: 1, quiet: true });
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    if (event.key === "Tab") this.tabbed = true;
    const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    if (modified || !(event.key in STEP_KEYS)) return;
    // While a lesson is presented, a clicker follows the lesson; see frame.js.
    if (event.key.startsWith("Page") && document.documentElement.dataset.bnLesson) return;
    if (event.key.startsWith("Arrow") && this.wantsArrows(event.target)) return;
    event.preventDefault();
    event.stopPropagation();
    this.queue.send({ by: STEP_KEYS[event.key] });
  }

  /**
   * Text being edited keeps its arrows, and so does a control that was reached by keyboard.
   * @param {EventTarget | null} target
   */
  wantsArrows(target) {
    if (!(target instanceof Element)) return false;
    if (target.closest(BOXES)) return true;
    if (target.matches("textarea, input:is([type=text], [type=number], :not([type]))")) {
      // A list that has just been chosen from keeps the focus, but has no text to move in.
      const list = target.matches("[role=combobox]:not([aria-expanded=true])");
      if (!list || /** @type {HTMLInputElement} */ (target).selectionStart) return true;
    }
    const composite = "input, [role=radiogroup], [role=slider], [role=application]";
    return this.tabbed && target.closest(composite) !== null;
  }
}

/**
 * A screen reader hears the new step and answer, and a button that has been disabled hands on
 * the focus. The answer's own element is replaced at each step, so its holder is what speaks.
 * @param {HTMLElement} stepper
 * @param {EventTarget | null} focused the last thing that had the focus
 */
function arrive(stepper, focused) {
  const answer = document.querySelector(".bn-answer")?.parentElement;
  for (const part of [stepper.querySelector(":--text"), answer]) {
    if (part && !part.ariaLive) Object.assign(part, { ariaLive: "polite", ariaAtomic: "true" });
  }
  if (focused instanceof HTMLButtonElement && focused.disabled && stepper.contains(focused)) {
    stepper.tabIndex = -1;
    stepper.focus({ preventScroll: true });
  }
}

/** @type {WeakMap<HTMLElement, Keys>} */
const steppers = new WeakMap();

/** @typedef {{playing: boolean, pause: number}} Data */

/** @param {import("./queue.js").Component<Data>} component */
export default function (component) {
  const keys = steppers.get(component.parentElement) ?? new Keys();
  steppers.set(component.parentElement, keys);
  keys.queue.sync(component);
  const stepper = component.parentElement.closest("[class*=st-key-stepper-]");
  requestAnimationFrame(() => stepper instanceof HTMLElement && arrive(stepper, keys.focused));
  clearTimeout(keys.timer);
  if (component.data.playing && !keys.queue.pending.length) {
    keys.timer = window.setTimeout(() => keys.tick(), component.data.pause);
  }
  return () => {
    clearTimeout(keys.timer);
    keys.listening.abort();
    steppers.delete(component.parentElement);
  };
}
