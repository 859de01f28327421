// The read-only drawing. It shows the whole network, or the marked part if that is too small.

import { Board, mountBoard } from "./board.js";
import { middle } from "./camera.js";
import { boundsOf } from "./graph.js";

const LEGIBLE_ZOOM = 0.62;
const FOCUS = ["active", "blocked", "source", "asked", "observed"]; // the most telling first

class Picture extends Board {
  marked = "";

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
    this.camera.measure();
    this.frameMarks(false);
  }

  /** @param {boolean} glide */
  frameMarks(glide) {
    const { camera, graph } = this;
    const { all } = graph;
    const cramped = all.length > 12 && camera.zoomToFit(boundsOf(all)) < LEGIBLE_ZOOM;
    this.root.classList.toggle("is-cramped", cramped);
    const marked = FOCUS.flatMap((kind) => all.filter((node) => node.mark?.kinds.includes(kind)));
    if (!cramped || !marked.length) return this.fit();
    let kept = marked.slice(0, 1);
    for (const node of marked.slice(1, 200)) {
      if (camera.zoomToFit(boundsOf([...kept, node])) >= LEGIBLE_ZOOM) kept = [...kept, node];
    }
    const bounds = boundsOf(kept);
    camera.steered = false;
    camera.centre(middle(bounds), Math.min(camera.zoomToFit(bounds), 0.8), glide);
  }
}

/** @param {import("../queue.js").Component<import("./types.js").Setup>} component */
export default function (component) {
  return mountBoard(component, Picture);
}
