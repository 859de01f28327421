// Presses become drags, pinches or clicks. One finger moving up or down is left to the page.

/**
 * @typedef {object} Drag
 * @property {(event: PointerEvent) => void} move
 * @property {(dropped: boolean) => void} end
 */

const SLACK = 5; // pixels that a click may wander

/** @param {TouchList} touches */
function pinchOf([a, b]) {
  const span = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1;
  return { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2, span };
}

/**
 * @param {EventTarget | null | undefined} target
 * @returns {SVGElement | null}
 */
function partAt(target) {
  return target instanceof Element ? target.closest(".bn-node [data-part]") : null;
}

export class Pointer {
  /** @type {{last: PointerEvent, drag: Drag | undefined} | undefined} */
  press;
  /** @type {ReturnType<typeof pinchOf> | undefined} */
  pinch;
  dragged = false;

  /**
   * @param {import("./board.js").Board} board
   */
  constructor(board) {
    const { stage, signal } = board;
    this.board = board;
    const active = { passive: false };
    stage.addEventListener("pointerdown", (event) => this.down(event));
    window.addEventListener("pointermove", (event) => this.move(event), { signal });
    window.addEventListener("pointerup", (event) => this.up(event), { signal });
    window.addEventListener("pointercancel", () => this.release(false), { signal });
    stage.addEventListener("touchstart", (event) => this.touch(event), active);
    stage.addEventListener("touchmove", (event) => this.touch(event), active);
    stage.addEventListener("wheel", (event) => this.wheel(event), active);
    stage.addEventListener("click", (event) => {
      if (!this.dragged || !event.detail) board.click(event.target, event.shiftKey);
    });
  }

  /** @param {PointerEvent} event */
  down(event) {
    if (!event.isPrimary || event.button > 1) return;
    this.dragged = false;
    this.press = { last: event, drag: event.button ? undefined : this.board.grab(event) };
  }

  /** @param {PointerEvent} event */
  move(event) {
    if (!this.press || !event.isPrimary) return;
    const { last, drag } = this.press;
    const [dx, dy] = [event.clientX - last.clientX, event.clientY - last.clientY];
    const slack = event.pointerType === "touch" ? 3 * SLACK : SLACK;
    if (!this.dragged && Math.hypot(dx, dy) < slack) return;
    this.dragged = true;
    this.press.last = event;
    if (drag) drag.move(event);
    else this.board.camera.pan(dx, dy);
  }

  /**
   * A press that ends the typing of a name has its node drawn anew, and then there is no click.
   * @param {PointerEvent} event
   */
  up(event) {
    const [was, now] = [this.press?.last.target, event.target].map(partAt);
    const redrawn = was && now && !was.isConnected && !this.dragged && !event.button;
    this.release(true);
    if (!redrawn || ["part", "index"].some((key) => was.dataset[key] !== now.dataset[key])) return;
    this.dragged = true; // in case this browser does send one
    this.board.click(now, event.shiftKey);
  }

  /** @param {boolean} dropped */
  release(dropped) {
    const drag = this.press?.drag;
    this.press = undefined;
    if (this.dragged) drag?.end(dropped);
  }

  /** @param {TouchEvent} event */
  touch(event) {
    const two = event.touches.length === 2;
    const ours = two || (this.press?.drag && event.type === "touchmove");
    if (ours && event.cancelable) event.preventDefault();
    if (!two) return;
    this.release(false);
    const [before, now] = [this.pinch, pinchOf(event.touches)];
    this.pinch = now;
    if (event.type === "touchstart" || !before) return;
    const { camera } = this.board;
    camera.pan(now.clientX - before.clientX, now.clientY - before.clientY);
    camera.zoomBy(now.span / before.span, camera.pointAt(now));
  }

  /** @param {WheelEvent} event */
  wheel(event) {
    if (!event.ctrlKey && !event.metaKey && !this.board.wantsWheel()) return;
    event.preventDefault();
    const { camera } = this.board;
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
    camera.zoomBy(Math.exp(-Math.min(Math.max(pixels, -120), 120) / 500), camera.pointAt(event));
  }
}
