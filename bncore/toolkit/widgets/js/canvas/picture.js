// The read-only drawing. It shows the whole network, or the marked part if that is too small.

import { Board, growth, mountBoard } from "./board.js";
import { MARGIN, middle } from "./camera.js";
import { boundsOf } from "./graph.js";
import { DownloadMenu } from "./menu.js";

const ZOOMS = { legible: 0.7, easy: 0.9 }; // before any growth
const TALLEST = 1.6; // times the height that the page asked for
const FEW_NODES = 12; // these are shown whole, unless a step works on some of them
const FOCUS = ["active", "blocked", "source", "asked", "observed"]; // the most telling first

class Picture extends Board {
  marked = "";

  /**
   * @param {HTMLElement} parent
   * @param {import("./types.js").Setup} setup
   */
  constructor(parent, setup) {
    super(parent, setup);
    this.zooms.append(new DownloadMenu(this, ["whole", "part"], ["svg", "png"]).element);
  }

  /** @param {import("./types.js").Live} live */
  shown(live) {
    const marked = JSON.stringify([live.id, live.marks, live.arcMarks]);
    if (marked === this.marked) return;
    // A visitor who is clicking nodes keeps the view that they chose.
    const held = this.camera.steered && this.stage.matches(":hover, :focus-within");
    if (!held) this.frameMarks(this.marked.includes(live.id));
    this.marked = marked;
  }

  resized() {
    if (Math.abs(this.frame.clientWidth - this.camera.width) > 4) this.root.style.minHeight = "";
    this.camera.measure();
    this.frameMarks(false);
  }

  /** Grow into the room below, if that makes it easier to read. Steps never shrink it again. */
  lengthen() {
    const { camera, graph, root } = this;
    const { left, top, right, bottom } = boundsOf(graph.all);
    const zoom = Math.min(ZOOMS.easy * growth(), (camera.width - 2 * MARGIN) / (right - left));
    const below = innerHeight - root.getBoundingClientRect().top - 3 * MARGIN;
    const room = innerWidth < 900 ? Infinity : below; // a narrow page scrolls anyway
    const most = Math.min(TALLEST * this.setup.height * growth(), room);
    const wanted = Math.floor(Math.min((bottom - top) * zoom + 2 * MARGIN, most));
    if (wanted <= root.offsetHeight) return;
    root.style.minHeight = `${wanted}px`;
    camera.measure();
  }

  /** @param {boolean} glide */
  frameMarks(glide) {
    const { camera, graph } = this;
    const { all } = graph;
    if (!all.length || !camera.width) return this.fit();
    this.lengthen();
    const legible = ZOOMS.legible * growth();
    const stepping = all.some((node) => node.mark?.kinds.includes("source"));
    const whole = all.length <= FEW_NODES && !stepping;
    const cramped = !whole && camera.zoomToFit(boundsOf(all)) < legible;
    this.root.classList.toggle("is-cramped", cramped);
    const marked = FOCUS.flatMap((kind) => all.filter((node) => node.mark?.kinds.includes(kind)));
    if (!cramped || !marked.length) return this.fit();
    let kept = marked.slice(0, 1);
    for (const node of marked.slice(1, 200)) {
      if (camera.zoomToFit(boundsOf([...kept, node])) >= legible) kept = [...kept, node];
    }
    const bounds = boundsOf(kept);
    camera.steered = false;
    camera.centre(middle(bounds), Math.min(camera.zoomToFit(bounds), ZOOMS.easy * growth()), glide);
  }
}

/** @param {import("../queue.js").Component<import("./types.js").Setup>} component */
export default function (component) {
  return mountBoard(component, Picture);
}
