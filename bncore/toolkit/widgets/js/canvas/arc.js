// An arc follows the server's curve while its nodes stand where that was routed.

import { assign, fill, svg } from "./dom.js";

/** @import { Point } from "./types.js" */
/** @import { NodeView } from "./node.js" */

const ARROW = 10;

/**
 * Where the line from a node's centre to a point leaves its box.
 * @param {NodeView} node
 * @param {Point} to
 */
export function border(node, to) {
  const [dx, dy] = [to.x - node.x, to.y - node.y];
  const { width, height } = node.shape;
  const radius = node.boxed ? 7 : 17;
  let [inside, outside] = [0, 1];
  for (let step = 0; step < 14; step++) {
    const part = (inside + outside) / 2;
    const across = Math.max(Math.abs(dx * part) - width / 2 + radius, 0);
    const down = Math.max(Math.abs(dy * part) - height / 2 + radius, 0);
    if (Math.hypot(across, down) < radius + 3) inside = part;
    else outside = part;
  }
  return { x: node.x + dx * outside, y: node.y + dy * outside };
}

/**
 * The paths of a line and of its arrowhead.
 * @param {Point[]} points two for a straight line; otherwise those of a Bézier curve
 */
export function arrow(points) {
  const tip = points[points.length - 1];
  const from = points.findLast((p) => Math.hypot(p.x - tip.x, p.y - tip.y) > ARROW) ?? points[0];
  const length = Math.hypot(tip.x - from.x, tip.y - from.y) || 1;
  const [dx, dy] = [tip.x - from.x, tip.y - from.y].map((part) => (part / length) * ARROW);
  const base = { x: tip.x - dx, y: tip.y - dy };
  const at = (/** @type {Point} */ { x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`;
  const [start, ...rest] = [...points.slice(0, -1), base].map(at);
  const wings = [0.4, -0.4].map((side) => at({ x: base.x - dy * side, y: base.y + dx * side }));
  return {
    line: `M${start}${rest.length > 1 ? "C" : "L"}${rest.join(" ")}`,
    tip: `M${at(tip)}L${wings.join(" ")}z`,
  };
}

export class ArcView {
  /** @type {Point[]} */
  curve = [];

  /**
   * @param {NodeView} parent
   * @param {NodeView} child
   * @param {import("./types.js").Words} words
   */
  constructor(parent, child, words) {
    this.parent = parent;
    this.child = child;
    this.names = { parent: parent.name, child: child.name };
    this.line = svg("path", { class: "bn-line" });
    this.tip = svg("path", { class: "bn-tip" });
    this.reach = svg("path", { class: "bn-reach" });
    const attributes = { class: "bn-arc", role: "img", "aria-label": fill(words.arc, this.names) };
    this.element = svg("g", attributes, this.reach, this.line, this.tip);
  }

  /** @param {number[]} flat */
  route(flat) {
    this.curve = flat.flatMap((x, index) => (index % 2 ? [] : [{ x, y: flat[index + 1] }]));
    this.draw();
  }

  draw() {
    const { parent, child } = this;
    const settled = [parent, child].every(({ x, y, home }) => x === home.x && y === home.y);
    const curved = settled && this.curve.length > 0;
    const paths = arrow(curved ? this.curve : [border(parent, child), border(child, parent)]);
    assign(this.line, { d: paths.line });
    assign(this.reach, { d: paths.line });
    assign(this.tip, { d: paths.tip });
  }
}
