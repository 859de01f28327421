// The list of the other work that this browser holds.

import { Queue } from "./queue.js";
import { allSlots, parcel, removeSlots } from "./slots.js";

/**
 * @typedef {object} Data
 * @property {string} slot
 * @property {Record<string, string>} pages
 * @property {{title: string, open: string, remove: string, sure: string}} words
 */

/**
 * @param {string} tag
 * @param {string} text
 * @param {string} className
 */
function element(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/**
 * Slots that hold the same scene are listed once.
 * @param {string} current
 */
function others(current) {
  /** @type {Map<string, ReturnType<typeof allSlots>>} */
  const groups = new Map();
  for (const slot of allSlots()) {
    const content = `${slot.save.network} ${slot.save.scene}`;
    groups.set(content, [...(groups.get(content) ?? []), slot]);
  }
  return [...groups.values()].filter(
    (group) => group.some(({ save }) => save.touched) && group.every(({ id }) => id !== current),
  );
}

/**
 * @param {ReturnType<typeof allSlots>} group
 * @param {Data} data
 * @param {Queue<{saved: unknown}>} queue
 */
function row(group, { pages, words }, queue) {
  const [{ id, save }] = group;
  const time = new Date(save.time ?? 0);
  const when = time.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const about = element("span", save.title);
  about.append(element("small", `${pages[save.page ?? ""] ?? ""} · ${when}`));
  const open = element("button", words.open, "bn-button");
  const remove = element("button", words.remove, "bn-button");
  const item = element("li");
  open.onclick = () => {
    const saved = parcel(id);
    if (saved) queue.send({ saved });
    else item.remove();
  };
  remove.onclick = () => {
    if (remove.textContent === words.sure) {
      removeSlots(group.map((slot) => slot.id));
      item.remove();
    }
    remove.textContent = words.sure;
  };
  item.append(about, open, remove);
  return item;
}

/** @type {Queue<{saved: unknown}>} */
const choices = new Queue();

/** @param {import("./queue.js").Component<Data>} component */
export default function (component) {
  choices.sync(component);
  const { data, parentElement } = component;
  parentElement.querySelector(".bn-earlier")?.remove();
  const list = element("ul");
  try {
    list.append(...others(data.slot).map((group) => row(group, data, choices)));
  } catch {
    return; // storage is blocked, which autosave reports
  }
  const box = element("div", "", "bn bn-earlier");
  box.append(element("strong", data.words.title), list);
  if (list.children.length) parentElement.append(box);
}
