// An arc in the making, whether it is dragged, or its two ends are chosen one after the other.

import { arrow, border } from "./arc.js";
import { assign, fill, svg } from "./dom.js";

/** @import { NodeView } from "./node.js" */

/**
 * Give a node the handle that arcs are dragged from.
 * @param {NodeView} node
 * @param {import("./types.js").Words} words
 */
export function offerHandle(node, words) {
  if (node.shape.kind === "utility" || node.element.querySelector(".bn-handle")) return;
  const { width, height } = node.shape;
  const transform = `translate(${width + 4} ${height / 2})`;
  node.element.append(
    svg(
      "g",
      { class: "bn-handle", transform, "aria-hidden": true },
      svg("title", {}, words.handle),
      svg("circle", { cx: 6, r: 15, fill: "transparent" }),
      svg("circle", { class: "bn-knob", r: 8 }),
      svg("path", { d: "M-4 0h8M0-4v8" }),
    ),
  );
}

export class Connecting {
  /** @type {NodeView | undefined} */
  parent;
  /** @type {NodeView | undefined} */
  aimed;
  /** @type {Map<NodeView, string>} why each cannot be the child, as a key of the words */
  barred = new Map();
  line = svg("path", { class: "bn-line" });
  tip = svg("path", { class: "bn-tip" });
  reason = svg("text", { class: "bn-reason" });
  element = svg("g", { class: "bn-draft" }, this.line, this.tip, this.reason);

  /** @param {import("./editor.js").Editor} editor */
  constructor(editor) {
    this.editor = editor;
    editor.world.append(this.element);
    editor.say(editor.setup.words.hintParent);
  }

  /** @param {NodeView} parent */
  from(parent) {
    this.parent = parent;
    const ancestors = new Set([parent]);
    for (const node of ancestors) {
      for (const arc of node.arcs) if (arc.child === node) ancestors.add(arc.parent);
    }
    for (const arc of parent.arcs) this.barred.set(arc.child, "linked");
    for (const node of ancestors) this.barred.set(node, node === parent ? "start" : "cycle");
    for (const [node, why] of this.barred) assign(node.element, { "data-barred": why });
    this.editor.say(fill(this.editor.setup.words.hintChild, { name: parent.name }));
  }

  /**
   * @param {import("./types.js").Point} point
   * @param {NodeView | undefined} node the one under it
   */
  aim(point, node) {
    if (!this.parent) return;
    this.aimed?.element.classList.remove("is-aimed");
    this.aimed = node === this.parent ? undefined : node;
    this.aimed?.element.classList.add("is-aimed");
    const end = this.aimed ? border(this.aimed, this.parent) : point;
    const paths = arrow([border(this.parent, end), end]);
    const why = this.aimed && this.barred.get(this.aimed);
    assign(this.line, { d: paths.line });
    assign(this.tip, { d: paths.tip });
    assign(this.element, { "data-barred": why, display: node === this.parent ? "none" : null });
    const size = 14 / Math.min(this.editor.camera.zoom, 1);
    const y = node && node.bounds.bottom + size + 5;
    assign(this.reason, { x: node?.x, y, "font-size": size });
    this.reason.textContent = why ? this.editor.setup.words[why] : "";
  }

  /**
   * The server refuses a cycle, and names it.
   * @param {NodeView | undefined} child
   */
  to(child) {
    if (!this.parent || !child || child === this.parent) return;
    this.editor.edit({ kind: "connect", parent: this.parent.name, child: child.name });
  }

  close() {
    this.element.remove();
    this.aimed?.element.classList.remove("is-aimed");
    for (const node of this.barred.keys()) assign(node.element, { "data-barred": null });
  }
}
