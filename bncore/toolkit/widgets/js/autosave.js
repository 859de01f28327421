// Reads the saved work when a visit begins, and from then on writes whatever the server sends.

import { Queue } from "./queue.js";
import { PREFIX, allSlots, hasSlot, parcel, parseSave, writeSlot } from "./slots.js";

/** @typedef {import("./slots.js").Parcel} Parcel */
/**
 * @typedef {object} Data
 * @property {string} language
 * @property {string} chosen the language, if the visitor chose it
 * @property {number} slots
 * @property {string} parameter
 * @property {string} [slot]
 * @property {import("./slots.js").Save} [record]
 * @property {string} [network]
 */

const LANGUAGE = `${PREFIX}language`;
const CONNECTION = "data-test-connection-state";
const BULKY = 8000; // characters

/**
 * @template T
 * @param {() => T} read
 */
function unlessBlocked(read) {
  try {
    return read();
  } catch {
    return null;
  }
}

class Keeper {
  /** @type {Queue<{type: string, quiet: true} & Record<string, unknown>>} */
  queue = new Queue();
  visit = "";
  /** @type {Parcel | null} outlives a restart of the server, even if storage is blocked */
  latest = null;
  network = { key: "", text: "" };
  written = "";
  chosen = "";
  greeting = false;
  bulky = false;
  troubled = false;

  /** @param {string} parameter */
  constructor(parameter) {
    // Frames on one course page share the tab's storage, so each goes by its own address.
    const query = new URLSearchParams(location.search);
    this.framed = query.get("embed") === "true";
    const frame = this.framed ? location.pathname + (query.get(parameter) ?? "") : "";
    this.pointer = `${PREFIX}tab:${frame}`;
    // A duplicated tab copies sessionStorage too, but while the first tab is still marked open.
    addEventListener("pagehide", () => this.mark(false));
    addEventListener("pageshow", () => this.mark(true));
    // Streamlit reconnects in silence, so a restarted server would spend the next click on waking.
    const watcher = new MutationObserver(() => {
      if (document.querySelector(`[${CONNECTION}=CONNECTED]`)) this.send("wake");
    });
    watcher.observe(document.body, { subtree: true, attributeFilter: [CONNECTION] });
  }

  /** @param {boolean} open */
  mark(open) {
    const mark = JSON.stringify({ id: this.latest?.id, open });
    if (this.latest) unlessBlocked(() => sessionStorage.setItem(this.pointer, mark));
  }

  /** This tab's own slot, or else the work that was changed last. */
  find() {
    if (this.latest) return { saved: this.latest, mine: true, continuing: true };
    const tab = JSON.parse(sessionStorage.getItem(this.pointer) ?? "{}");
    const own = parcel(tab.id);
    const [entry] = performance.getEntriesByType("navigation");
    const again = /** @type {PerformanceNavigationTiming} */ (entry)?.type !== "navigate";
    if (own) return { saved: own, mine: !tab.open, continuing: again || this.framed };
    return { saved: parcel(allSlots().find(({ save }) => save.touched !== false)?.id) };
  }

  /** A first-time visitor has nothing to say, and so costs the server no second run. */
  greet() {
    const found = unlessBlocked(() => this.find());
    const back = unlessBlocked(() => parcel(parseSave(found?.saved?.record ?? "").back));
    const language = this.chosen || unlessBlocked(() => localStorage.getItem(LANGUAGE));
    this.greeting = Boolean(found?.saved || language);
    this.bulky = JSON.stringify([found, back]).length > BULKY;
    if (this.greeting) this.send("hello", { ...found, back, language });
  }

  /**
   * @param {string} type
   * @param {Record<string, unknown>} details
   */
  send(type, details = {}) {
    this.queue.send({ ...details, type, quiet: true });
  }

  /** @param {Data} data */
  write({ slot, record, slots }) {
    if (!slot || !record) return;
    if (record.network && record.network !== this.network.key) {
      if (!this.queue.pending.length) this.send("resend");
      return;
    }
    const network = record.network && this.network.text;
    this.latest = { id: slot, record: JSON.stringify(record), network };
    const content = slot + this.latest.record;
    try {
      if (this.written !== content || !hasSlot(slot)) writeSlot(this.latest, slots, !this.written);
      this.written = content;
      this.mark(true);
    } catch (error) {
      if (!record.touched || this.troubled) return;
      this.troubled = true;
      const full = error instanceof DOMException && error.name === "QuotaExceededError";
      this.send("trouble", { cause: full ? "full" : "blocked" });
    }
  }

  /** @param {import("./queue.js").Component<Data>} component */
  render(component) {
    const { data } = component;
    this.queue.sync(component);
    if (data.network) this.network = { key: data.record?.network ?? "", text: data.network };
    if (data.receipt.visit !== this.visit) {
      this.visit = data.receipt.visit;
      this.greet();
    }
    if (this.greeting && this.queue.pending.length) return;
    this.greeting = false;
    // The browser repeats a component's last value with every click, so leave a small one.
    if (this.bulky) this.send("rest");
    this.bulky = false;
    // Setting these restyles the whole page, even to the values that they have.
    const [root, lang] = [document.documentElement, data.language === "zh" ? "zh-Hans" : "en"];
    if (root.lang !== lang) root.lang = lang;
    if (root.dataset.bnVisit !== this.visit) root.dataset.bnVisit = this.visit;
    if (data.chosen && data.chosen !== this.chosen) {
      unlessBlocked(() => localStorage.setItem(LANGUAGE, data.chosen));
    }
    this.chosen = data.chosen;
    this.write(data);
  }
}

/** @param {import("./queue.js").Component<Data>} component */
export default function (component) {
  // On the window, because a reconnection may load this module again.
  const host = /** @type {{bnKeeper?: Keeper}} */ (window);
  host.bnKeeper ??= new Keeper(component.data.parameter);
  host.bnKeeper.render(component);
}
