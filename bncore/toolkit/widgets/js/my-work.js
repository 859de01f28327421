// The list of what was made in this browser: open, rename and delete.

import { element } from "./element.js";
import { Queue } from "./queue.js";
import { PIECE, SLOT, allRecords, idOf, parcel, removeRecords, rename } from "./slots.js";

/** @typedef {import("./slots.js").Stored} Stored */
/**
 * @typedef {object} Data
 * @property {string[]} open the digests of what this tab has open
 * @property {Record<string, string>} pages
 * @property {Record<string, string>} words
 */

/** Equal pieces are one row. Version 1 had no pieces, so its slots are listed as they are. */
function rows() {
  const old = allRecords(SLOT).filter(({ save }) => save.version === 1 && save.touched);
  /** @type {Map<string, Stored[]>} */
  const groups = new Map();
  for (const record of [...allRecords(PIECE), ...old]) {
    const content = record.save.digest || `${record.save.network} ${record.save.scene}`;
    groups.set(content, [...(groups.get(content) ?? []), record]);
  }
  return [...groups.values()];
}

/** @type {Queue<{saved: unknown} | {deleted: string[]}>} */
const choices = new Queue();

/**
 * @param {Stored[]} group
 * @param {Data} data
 */
function row(group, { open: inUse, pages, words }) {
  const [{ key, save }] = group;
  const name = element("input", "", "bn-name");
  Object.assign(name, { placeholder: save.title || words.untitled, maxLength: 80 });
  name.value = group.find((record) => record.save.name)?.save.name ?? save.title ?? "";
  name.ariaLabel = words.name;
  name.oninput = () => group.forEach((record) => rename(record.key, name.value.trim()));
  const [locale, time] = [document.documentElement.lang, new Date(save.time ?? 0)];
  const when = time.toLocaleString(locale, { dateStyle: "medium", timeStyle: "medium" });
  const about = element("span");
  about.append(name, element("small", `${pages[save.page ?? ""] ?? ""} · ${when}`));
  const item = element("li");
  const isOpen = inUse.includes(save.digest ?? "");
  const open = element("button", isOpen ? words.isOpen : words.open, "bn-button");
  open.onclick = () => {
    const saved = parcel(key);
    if (saved) choices.send({ saved });
    else item.remove();
  };
  const remove = element("button", words.remove, "bn-button");
  remove.onclick = ({ detail }) => {
    if (remove.textContent === words.sure && detail < 2) {
      removeRecords(group.map((record) => record.key));
      item.remove();
      dispatchEvent(new Event("bn-room-made"));
      choices.send({ deleted: group.map((record) => idOf(record.key)) });
    }
    remove.textContent = words.sure;
  };
  item.append(about, open, remove);
  return item;
}

/** @param {import("./queue.js").Component<Data>} component */
export default function (component) {
  choices.sync(component);
  const { data, parentElement } = component;
  const draw = () => {
    if (document.activeElement?.matches(".bn-my-work input")) return;
    const list = element("ul");
    try {
      list.append(...rows().map((group) => row(group, data)));
    } catch {
      // Storage is blocked, which autosave reports.
    }
    const box = element("div", "", "bn bn-my-work");
    box.append(element("p", data.words[list.children.length ? "about" : "empty"]), list);
    parentElement.querySelector(".bn-my-work")?.remove();
    parentElement.append(box);
  };
  draw();
  addEventListener("bn-piece-saved", draw);
  return () => removeEventListener("bn-piece-saved", draw);
}
