// Carries what a click changes to the board, and the board's events to the server.

import { Queue } from "../queue.js";
import { linkAround } from "./link.js";

/** @param {import("../queue.js").Component<import("./types.js").Live>} component */
export default function (component) {
  const link = linkAround(component.parentElement);
  const queue = (link.queue ??= new Queue());
  queue.sync(component);
  link.live = component.data;
  link.refresh?.();
}
