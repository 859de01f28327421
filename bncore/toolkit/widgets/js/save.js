// Saves files that the server made after a click, each once however often it is sent.

import { Queue } from "./queue.js";

/** @typedef {{id: string, name: string, type: string, text: string}} Made */

/** @type {{bnSaved?: Set<string>}} */
const saveHost = /** @type {{}} */ (window);
const saved = (saveHost.bnSaved ??= new Set());

/** @param {import("./queue.js").Component<{file: Made}>} component */
export default function (component) {
  const { id, name, type, text } = component.data.file;
  if (saved.has(id)) return;
  saved.add(id);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  /** @type {Queue<{quiet: true}>} */
  const queue = new Queue();
  queue.sync(component);
  queue.send({ quiet: true });
}
