// A node's box. Its rows are made only once they can be read, which keeps large networks light.

import { assign, svg } from "./dom.js";
import { Row, share } from "./rows.js";

/** @import { Mark, Point, Setup, Shape } from "./types.js" */

const LINE = 16;
const CAPTION_CHARACTERS = 32;
/** @type {Record<string, string>} */
const BADGES = { asked: "?", observed: "✓", soft: "≈", blocked: "×" };

/** @param {string} text */
function captionWidth(text) {
  return [...text].reduce((sum, letter) => sum + (letter > "\u2e7f" ? 12 : 6.2), 12);
}

export class NodeView {
  x = NaN;
  y = NaN;
  /** Where the server has it; a drag may be ahead of that. */
  home = { x: 0, y: 0 };
  /** @type {Row[]} */
  rows = [];
  /** @type {Set<import("./arc.js").ArcView>} */
  arcs = new Set();
  /** @type {Mark | undefined} */
  mark;
  now = "";
  before = "";
  shown = "";
  tabbable = false;

  /**
   * @param {Shape} shape
   * @param {Setup} setup
   */
  constructor(shape, setup) {
    const { width, height, title, name } = shape;
    this.shape = shape;
    this.name = name;
    this.setup = setup;
    this.boxed = shape.states.length > 0;
    this.top = this.boxed ? title.length * LINE + 10 : height;
    const rx = this.boxed ? 7 : 17;
    const first = (this.top - title.length * LINE) / 2 + 12.5;
    const lines = title.map((line, index) =>
      svg("text", { class: "bn-title", x: width / 2, y: first + index * LINE }, line),
    );
    const band = `M0 ${this.top}V7q0-7 7-7H${width - 7}q7 0 7 7V${this.top}z`;
    this.head = svg(
      "g",
      { role: setup.nodesClick ? "button" : "img", "aria-label": name, "data-part": "head" },
      svg("title", {}, shape.note),
      this.boxed
        ? svg("path", { class: "bn-band", d: band })
        : svg("rect", { class: "bn-band", width, height, rx }),
      ...lines,
    );
    this.body = svg("g", { class: "bn-rows" });
    this.summary = svg("g", { class: "bn-summary", "aria-hidden": true });
    this.extras = svg("g", { class: "bn-extras" });
    const halo = { x: -3, y: -3, width: width + 6, height: height + 6, rx: rx + 3 };
    this.element = svg(
      "g",
      { class: `bn-node ${this.boxed ? "is-boxed" : "is-pill"}`, "data-node": name },
      svg("rect", { class: "bn-halo", ...halo }),
      svg("rect", { class: "bn-box", width, height, rx }),
      this.head,
      this.body,
      this.summary,
      this.extras,
    );
  }

  get bounds() {
    const [across, down] = [this.shape.width / 2, this.shape.height / 2];
    const { x, y } = this;
    return { left: x - across, top: y - down, right: x + across, bottom: y + down };
  }

  /** @param {Point} point */
  moveTo({ x, y }) {
    if (x === this.x && y === this.y) return;
    Object.assign(this, { x, y });
    const { left, top } = this.bounds;
    assign(this.element, { transform: `translate(${left} ${top})` });
    for (const arc of this.arcs) arc.draw();
  }

  /** @param {boolean} tabbable */
  allowTab(tabbable) {
    this.tabbable = tabbable;
    const tabindex = tabbable ? 0 : -1;
    if (this.setup.nodesClick) assign(this.head, { tabindex });
    if (this.setup.statesClick) for (const row of this.rows) assign(row.button, { tabindex });
  }

  unfold() {
    if (this.rows.length || !this.boxed) return;
    this.rows = this.shape.states.map((_, index) => new Row(this.shape, index, this.top + 3));
    this.showRows();
    this.allowTab(this.tabbable);
    this.body.append(...this.rows.map((row) => row.element));
  }

  /**
   * @param {string} now the percentages
   * @param {Mark | undefined} mark
   * @param {boolean} fresh whether any belief in the network has changed
   */
  show(now, mark, fresh) {
    if (fresh) this.before = this.now;
    const marked = JSON.stringify(mark) !== JSON.stringify(this.mark);
    Object.assign(this, { now, mark });
    if (marked) this.showMark();
    if (marked || this.shown !== `${now}|${this.before}`) this.showRows();
    this.shown = `${now}|${this.before}`;
  }

  showRows() {
    const [now, before] = [this.now, this.before].map((text) => (text ? text.split(" ") : []));
    this.rows.forEach((row, index) => row.show(now[index], before[index], this.mark, this.setup));
  }

  /** From far away: the name as large as fits, over one strip that the states divide. */
  summarise() {
    if (!this.boxed || this.summary.dataset.of === this.now) return;
    const { width, height, title } = this.shape;
    if (!this.summary.firstChild) {
      const longest = Math.max(...title.map(captionWidth)) / 10.5;
      const size = Math.min(26, (width - 6) / longest, (height - 22) / title.length / 1.1);
      const first = (height - 14 - title.length * size * 1.1) / 2 + size * 0.9;
      const lines = title.map((line, index) =>
        svg("text", { x: width / 2, y: first + index * size * 1.1, "font-size": size }, line),
      );
      const cover = svg("rect", { class: "bn-band", width, height, rx: 7 });
      this.summary.append(svg("title", {}, this.shape.note), cover, ...lines, svg("path"));
    }
    let x = 8;
    const pieces = this.now.split(" ").map((text, index) => {
      const length = share(text) * (width - 16);
      x += length;
      const thickness = index % 2 ? 3 : 10;
      return length < 1 ? "" : `M${x} ${height - 6}h${-length}v${-thickness}h${length}z`;
    });
    assign(/** @type {Element} */ (this.summary.lastChild), { d: pieces.join("") });
    this.summary.dataset.of = this.now;
  }

  showMark() {
    const { width, height } = this.shape;
    const kinds = [...new Set(this.mark?.kinds)];
    const badged = kinds.filter((kind) => kind in BADGES);
    const badges = badged.map((kind, index) =>
      svg(
        "g",
        { class: `bn-badge is-${kind}`, transform: `translate(${width - 3 - 17 * index} 1)` },
        svg("title", {}, this.setup.words[kind]),
        svg("circle", { r: 8 }),
        svg("text", { y: 4.2 }, BADGES[kind]),
      ),
    );
    this.extras.replaceChildren(...badges);
    const state = this.boxed ? undefined : this.mark?.state;
    const caption = [...new Set([state, this.mark?.caption])].filter(Boolean).join(" · ");
    if (caption) {
      const letters = [...caption];
      const long = letters.length > CAPTION_CHARACTERS;
      const text = long ? `${letters.slice(0, CAPTION_CHARACTERS).join("")}…` : caption;
      const size = captionWidth(text);
      this.extras.append(
        svg(
          "g",
          { class: "bn-caption", transform: `translate(${width / 2} ${height + 2})` },
          ...(long ? [svg("title", {}, caption)] : []),
          svg("rect", { x: -size / 2, y: -8, width: size, height: 16, rx: 8 }),
          svg("text", { y: 4 }, text),
        ),
      );
    }
    assign(this.element, { "data-marks": kinds.join(" ") || null });
    const said = [...badged.map((kind) => this.setup.words[kind]), caption].filter(Boolean);
    assign(this.head, { "aria-description": said.join(", ") || null });
  }
}
