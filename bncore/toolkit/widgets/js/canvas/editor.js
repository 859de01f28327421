// The canvas of the Network page: what is selected, and which gesture becomes which edit.

import { Board, mountBoard } from "./board.js";
import { Connecting, offerHandle } from "./connecting.js";
import { assign, html } from "./dom.js";
import { arcDrag, nodeDrag } from "./drags.js";
import { boundsOf } from "./graph.js";
import { hintFor, invitationFor } from "./hints.js";
import { stageKey } from "./keys.js";
import { addNode, renameNode } from "./naming.js";
import { Toolbar } from "./toolbar.js";
import { askValue } from "./value.js";

/** @import { NodeView } from "./node.js" */
/** @import { ArcView } from "./arc.js" */
/** @import { Gesture, Live, Setup } from "./types.js" */

const REFIT = 0.6; // of the present zoom; if all fits above that, it is shown whole

export class Editor extends Board {
  editing = true;
  subject = "";
  /** @type {Set<string>} the nodes that were there at the last update */
  known = new Set();
  /** The kind of the last edit made here, until the server has answered it. */
  awaited = "";
  /** The name that it gave, if any. */
  named = "";
  message = "";
  /** Whether the next click on a state sets it by intervention. */
  intervening = false;
  /** @type {NodeView | undefined} */
  selected;
  /** @type {NodeView | undefined} being dragged */
  held;
  /** @type {ArcView | undefined} the selected one */
  arc;
  /** @type {Connecting | undefined} */
  connecting;
  hint = html("div", { class: "bn-hint", "aria-live": "polite" });
  invitation = html("div", { class: "bn-invitation" });
  toolbar = new Toolbar(this);

  /**
   * @param {HTMLElement} parent
   * @param {Setup} setup
   */
  constructor(parent, setup) {
    super(parent, setup);
    const { stage } = this;
    this.root.classList.add("is-editor");
    this.root.prepend(this.toolbar.element);
    this.root.append(html("div", { class: "bn-foot" }, this.hint, this.zooms));
    this.frame.append(this.invitation);
    assign(stage, { role: "application", tabindex: 0 });
    stage.addEventListener("dblclick", (event) => this.doubleClick(event));
    stage.addEventListener("pointermove", (event) => this.aim(event));
    stage.addEventListener("keydown", (event) => stageKey(this, event));
    stage.addEventListener("focusin", () => this.update());
    const leave = (/** @type {Event} */ event) => {
      if (this.arc && !event.composedPath().includes(this.root)) this.chooseArc(undefined);
    };
    window.addEventListener("pointerdown", leave, { signal: this.signal });
  }

  /**
   * @param {Live} live
   * @param {number} stayed
   */
  shown(live, stayed) {
    const { nodes } = this.graph;
    const pending = this.link.queue?.pending ?? [];
    const switched = this.editing !== Boolean(live.editing);
    this.editing = Boolean(live.editing);
    for (const node of nodes.values()) if (node !== this.held) node.moveTo(node.home);
    for (const { kind, node = "", x = 0, y = 0 } of pending) {
      if (kind === "move") nodes.get(node)?.moveTo({ x, y });
    }
    if (this.arc && !this.arc.element.isConnected) {
      this.chooseArc(this.graph.arc(this.arc.child.name, this.arc.parent.name));
    }
    const name = pending.findLast(({ kind }) => kind === "select")?.node ?? live.selected;
    const another = name !== this.selected?.name;
    this.mark(nodes.get(name ?? ""));
    const subject = JSON.stringify(live.subject);
    const tidied = this.awaited === "tidy" && !pending.length;
    if (subject !== this.subject || switched || tidied || (stayed < 0.5 && !this.awaited)) {
      this.cancel();
      this.fit();
    } else if (!this.awaited) {
      const added = this.graph.all.filter((node) => !this.known.has(node.name));
      this.reveal(another && this.selected ? [this.selected, ...added] : added);
    }
    this.subject = subject;
    this.known = new Set(nodes.keys());
    if (pending.length) return;
    // The node that was just named takes the focus, so that the next key acts on it.
    const idle = document.activeElement === this.stage && !this.connecting;
    if (idle) nodes.get(this.named)?.head.focus({ preventScroll: true });
    this.awaited = this.named = "";
  }

  /** @param {NodeView[]} nodes chosen or added by a form, so they may lie out of sight */
  reveal(nodes) {
    const { camera, graph } = this;
    const hidden = nodes.find((node) => !camera.shows(node.bounds));
    if (!hidden) return;
    const old = graph.all.filter((node) => this.known.has(node.name));
    const wasWhole = old.every((node) => camera.touches(node.bounds));
    const allFit = camera.zoomToFit(boundsOf(graph.all)) > camera.zoom * REFIT;
    if (camera.steered && !wasWhole && !allFit) camera.centre(hidden, camera.zoom, true);
    else this.fit();
  }

  detail() {
    super.detail();
    this.update();
  }

  update() {
    const hint = this.message || hintFor(this);
    if (this.hint.textContent !== hint) this.hint.textContent = this.hint.title = hint;
    this.hint.classList.toggle("is-wrong", hint === this.setup.words.hintTaken);
    this.invitation.textContent = invitationFor(this);
    this.root.classList.toggle("is-editing", this.editing);
    this.root.classList.toggle("is-connecting", Boolean(this.connecting));
    this.root.classList.toggle("is-intervening", this.intervening);
    this.root.classList.toggle("has-arc", Boolean(this.arc));
    this.toolbar.update();
  }

  /** @param {string} message in place of the usual hint */
  say(message) {
    this.message = message;
    this.update();
  }

  /** @param {Gesture} gesture */
  edit(gesture) {
    this.awaited = gesture.kind;
    this.named = String(gesture.name ?? "");
    this.camera.steered = true;
    this.send(gesture);
  }

  /** Until the visitor clicks the canvas, the wheel scrolls the page. */
  wantsWheel() {
    return this.root.contains(document.activeElement);
  }

  /** @param {PointerEvent} event */
  grab(event) {
    const { node, row, handle } = this.graph.hit(event.target);
    if (!node || !this.editing) return undefined;
    if (handle || this.connecting) return arcDrag(this, node);
    // A finger on the rows, or among many small boxes, is more likely to mean scrolling.
    const scrolls = event.pointerType === "touch" && (row || (this.far && node !== this.selected));
    return scrolls ? undefined : nodeDrag(this, node, event);
  }

  /** @param {PointerEvent} event */
  aim(event) {
    const { node } = this.graph.hit(document.elementFromPoint(event.clientX, event.clientY));
    if (node) offerHandle(node, this.setup.words);
    this.connecting?.aim(this.camera.pointAt(event), node);
  }

  /**
   * @param {EventTarget | null} target
   * @param {boolean} [shifted]
   */
  click(target, shifted) {
    const { node, row, arc, handle } = this.graph.hit(target);
    const { intervening } = this;
    if (intervening) this.cancel();
    if (node?.shape.curved && row && !this.connecting) {
      return askValue(this, node, Boolean(intervening || shifted));
    }
    if (node && row && !this.connecting && (intervening || shifted)) {
      return this.send({ kind: "intervene", node: node.name, state: row.state });
    }
    if (this.connecting && node && !this.connecting.parent) return this.connecting.from(node);
    if (this.connecting) {
      this.connecting.to(node);
      return this.cancel();
    }
    this.chooseArc(this.editing ? arc : undefined);
    if (handle) this.connectFrom(node);
    else if (row) super.click(target);
    else if (node) this.select(node);
  }

  /** @param {MouseEvent} event */
  doubleClick(event) {
    const { node, row, arc, handle } = this.graph.hit(event.target);
    if (row || arc || handle) return;
    if (node && this.far) this.approach(node);
    else if (this.editing && node) renameNode(this, node);
    else if (this.editing) addNode(this, this.camera.pointAt(event));
  }

  /** @param {NodeView | undefined} node */
  mark(node) {
    if (node === this.selected) return;
    this.selected?.element.classList.remove("is-selected");
    this.selected = node;
    if (!node) return;
    node.element.classList.add("is-selected");
    offerHandle(node, this.setup.words);
    this.enterBy(node);
  }

  /** @param {NodeView} node */
  select(node) {
    if (node !== this.selected) this.send({ kind: "select", node: node.name });
    this.mark(node);
    this.chooseArc(undefined);
  }

  /** @param {NodeView} node */
  goTo(node) {
    this.approach(node);
    this.select(node);
    node.head.focus({ preventScroll: true });
  }

  /** @param {ArcView | undefined} arc */
  chooseArc(arc) {
    this.arc?.element.classList.remove("is-selected");
    this.arc = arc;
    arc?.element.classList.add("is-selected");
    this.update();
  }

  /** @param {NodeView | undefined} node */
  nextArc(node) {
    const arcs = [...(node?.arcs ?? [])];
    this.chooseArc(arcs[arcs.findIndex((arc) => arc === this.arc) + 1]);
  }

  cancel() {
    this.connecting?.close();
    this.connecting = undefined;
    this.message = "";
    this.intervening = false;
    this.chooseArc(undefined);
  }

  toggleIntervening() {
    const wanted = !this.intervening;
    this.cancel();
    this.intervening = wanted;
    if (!this.stage.contains(document.activeElement)) this.stage.focus({ preventScroll: true });
    this.update();
  }

  toggleConnecting() {
    if (this.connecting) this.cancel();
    else this.connectFrom(undefined);
    this.stage.focus({ preventScroll: true });
  }

  /** @param {NodeView | undefined} parent */
  connectFrom(parent) {
    this.cancel();
    this.connecting = new Connecting(this);
    if (parent) this.connecting.from(parent);
    this.update();
  }

  /** @param {NodeView} node */
  drop(node) {
    this.edit({ kind: "move", node: node.name, x: node.x, y: node.y });
  }

  reverse() {
    if (this.arc) this.edit({ kind: "reverse", ...this.arc.names });
  }

  /** @param {NodeView | undefined} node goes, unless an arc is selected */
  remove(node) {
    if (this.arc) this.edit({ kind: "remove", ...this.arc.names });
    else if (node) this.edit({ kind: "remove", node: node.name });
    this.stage.focus({ preventScroll: true });
  }
}

/** @param {import("../queue.js").Component<Setup>} component */
export default function (component) {
  return mountBoard(component, Editor);
}
