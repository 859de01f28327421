// One row for each state: its name, its percentage and its bar.

import { assign, svg } from "./dom.js";

const ROW = 19;
const BAR = 52;

/** @param {string | undefined} text such as "28.4" or "<0.1" */
export function share(text) {
  return text ? Number(text.replace(/[<>]/, "")) / 100 : 0;
}

export class Row {
  /**
   * @param {import("./types.js").Shape} shape
   * @param {number} index
   * @param {number} top of the first row
   */
  constructor(shape, index, top) {
    const perColumn = Math.ceil(shape.states.length / shape.columns);
    const width = shape.width / shape.columns;
    const x = Math.floor(index / perColumn) * width;
    const y = top + (index % perColumn) * ROW;
    this.state = shape.states[index];
    this.name = `${shape.name} = ${this.state}`;
    this.left = width - BAR - 8;
    const label = shape.labels?.[index] ?? this.state;
    const track = { x: this.left, y: 4, width: BAR, height: 11 };
    this.sign = svg("text", { class: "bn-sign", x: 9.5, y: 13.5 });
    this.number = svg("text", { class: "bn-percent", x: this.left - 5, y: 14 });
    this.bar = svg("rect", { class: "bn-bar", width: BAR, height: 11 });
    this.ghost = svg("rect", { class: "bn-ghost", y: 2, width: 2, height: 15 });
    this.button = svg(
      "g",
      { "aria-label": this.name, "data-part": "row", "data-index": index },
      svg("rect", { class: "bn-hit", x: 2, width: width - 4, height: ROW, rx: 4 }),
      svg("rect", { class: "bn-track", ...track }),
      this.bar,
      this.ghost,
      this.number,
    );
    const text = svg("text", { class: "bn-label", x: 16, y: 14 }, label);
    const words = svg("g", { "aria-hidden": true }, this.sign, text);
    this.element = svg("g", { transform: `translate(${x} ${y})` }, this.button, words);
    if (label !== this.state) this.element.prepend(svg("title", {}, this.state));
  }

  /**
   * @param {string | undefined} now
   * @param {string | undefined} before
   * @param {import("./types.js").Mark | undefined} mark
   * @param {import("./types.js").Setup} setup
   */
  show(now, before, mark, { statesClick, words }) {
    const observed = mark?.state === this.state;
    const best = mark?.best?.includes(this.state) && !observed;
    const moved = now && before && Math.abs(share(now) - share(before)) > 0.005;
    const sign = observed ? "✓" : best ? "★" : "";
    if (this.sign.textContent !== sign) this.sign.textContent = sign;
    if (this.number.textContent !== (now ?? "")) this.number.textContent = now ?? "";
    this.bar.style.transform = `matrix(${share(now)}, 0, 0, 1, ${this.left}, 4)`;
    const x = this.left + share(before) * BAR - 1;
    assign(this.ghost, { x, display: moved ? null : "none" });
    assign(this.element, { class: `bn-row${observed ? " is-seen" : best ? " is-best" : ""}` });
    assign(this.button, {
      role: statesClick ? "button" : "group",
      "aria-pressed": statesClick ? observed : null,
      "aria-description": [now && `${now}%`, best && words.best].filter(Boolean).join(", ") || null,
    });
  }
}
