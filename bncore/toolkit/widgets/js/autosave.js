// Reads the saved work when a visit begins, and from then on writes whatever the server sends.

import { Queue } from "./queue.js";
import { PREFIX, SLOT, allRecords, evict, parcel, parseSave } from "./slots.js";
import { slotParts, storedNetwork, writePiece, writeSlot } from "./slots.js";

/** @typedef {import("./slots.js").Parcel} Parcel */
/**
 * @typedef {object} Data
 * @property {string} language
 * @property {string} chosen the language, if the visitor chose it
 * @property {number} slots
 * @property {string} parameter
 * @property {string} connection
 * @property {string[]} progress the parts of a scene that a new tab gathers from all the slots
 * @property {string} [slot]
 * @property {import("./slots.js").Save} [record]
 * @property {import("./slots.js").Piece[]} [pieces]
 * @property {Record<string, string>} [networks]
 */

const LANGUAGE = `${PREFIX}language`;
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
  /** @type {Map<string, string | undefined>} those in use, packed */
  networks = new Map();
  /** @type {Map<string, string>} each as it was last written */
  pieces = new Map();
  written = "";
  chosen = "";
  greeting = false;
  bulky = false;
  /** @type {Set<string>} */
  troubles = new Set();

  /** @param {Data} data */
  constructor({ parameter, connection }) {
    // Frames on one course page share the tab's storage, so each goes by its own address.
    const query = new URLSearchParams(location.search);
    this.framed = query.get("embed") === "true";
    const shown = query.get(parameter) ?? query.get("lesson") ?? "";
    const frame = this.framed ? location.pathname + shown : "";
    this.pointer = `${PREFIX}tab:${frame}`;
    // A duplicated tab copies sessionStorage too, but while the first tab is still marked open.
    addEventListener("pagehide", () => this.mark(false));
    // Leaving a box sends its text, which the next visit then takes over from this one.
    addEventListener("beforeunload", () => {
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    });
    addEventListener("pageshow", () => this.mark(true));
    addEventListener("bn-room-made", () => this.troubles.clear());
    // Streamlit reconnects in silence, so a restarted server would spend the next click on waking.
    const watcher = new MutationObserver(() => {
      if (document.querySelector(`[${connection}=CONNECTED]`)) this.send("wake");
    });
    watcher.observe(document.body, { subtree: true, attributeFilter: [connection] });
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
    const own = parcel(SLOT + tab.id);
    const [entry] = performance.getEntriesByType("navigation");
    const again = /** @type {PerformanceNavigationTiming} */ (entry)?.type !== "navigate";
    if (own) return { saved: own, mine: !tab.open, continuing: again || this.framed };
    return { saved: parcel(allRecords(SLOT).find(({ save }) => save.touched !== false)?.key) };
  }

  /**
   * A first-time visitor has nothing to say, and so costs the server no second run.
   * @param {Data} data
   */
  greet(data) {
    const found = unlessBlocked(() => this.find());
    const back = unlessBlocked(() => parcel(SLOT + parseSave(found?.saved?.record ?? "").back));
    const language = this.chosen || unlessBlocked(() => localStorage.getItem(LANGUAGE));
    this.greeting = Boolean(found?.saved || language);
    const progress = (!found?.mine && unlessBlocked(() => slotParts(data.progress))) || [];
    this.bulky = JSON.stringify([found, back, progress]).length > BULKY;
    if (this.greeting) this.send("hello", { ...found, back, language, progress });
  }

  /**
   * @param {string} type
   * @param {Record<string, unknown>} details
   */
  send(type, details = {}) {
    this.queue.send({ ...details, type, quiet: true });
  }

  /**
   * Undefined if the server must send it again.
   * @param {string} key
   */
  network(key) {
    return key && (this.networks.get(key) ?? unlessBlocked(() => storedNetwork(key)) ?? undefined);
  }

  /**
   * @param {string} network its key
   * @param {boolean} matters whether to report a failure
   * @param {() => void} write
   */
  attempt(network, matters, write) {
    try {
      write();
    } catch (error) {
      const full = error instanceof DOMException && error.name === "QuotaExceededError";
      const unstored = full && network && !unlessBlocked(() => storedNetwork(network));
      const trouble = unstored ? network : "";
      if (!matters || this.troubles.has(trouble)) return;
      this.troubles.add(trouble);
      const networks = unstored ? [network] : [];
      this.send("trouble", { cause: full ? "full" : "blocked", networks });
    }
  }

  /** @param {Data} data */
  write({ slot, record, slots, pieces = [], networks = {} }) {
    if (!slot || !record) return;
    const keys = [record, ...pieces.map((piece) => piece.save)].map((save) => save.network);
    /** @type {(string | undefined)[]} */
    const texts = keys.map((key) => networks[key] ?? this.network(key));
    this.networks = new Map(keys.map((key, place) => [key, texts[place]]));
    if (texts.includes(undefined)) {
      if (!this.queue.pending.length) this.send("resend");
      return;
    }
    for (const piece of pieces) {
      const [content, { network }] = [JSON.stringify(piece), piece.save];
      if (this.pieces.get(piece.id) === content) continue;
      this.attempt(network, true, () => {
        writePiece(piece, this.network(network) ?? "");
        this.pieces.set(piece.id, content);
        dispatchEvent(new Event("bn-piece-saved"));
      });
    }
    const latest = { id: slot, record: JSON.stringify(record), network: texts[0] ?? "" };
    this.latest = latest;
    this.attempt(record.network, record.touched, () => {
      const content = slot + latest.record;
      if (this.written !== content || localStorage.getItem(SLOT + slot) === null) {
        writeSlot(latest, !this.written);
        evict(record, slots);
      }
      this.written = content;
      this.mark(true);
    });
  }

  /** @param {import("./queue.js").Component<Data>} component */
  render(component) {
    const { data } = component;
    this.queue.sync(component);
    if (data.receipt.visit !== this.visit) {
      this.visit = data.receipt.visit;
      this.greet(data);
    }
    if (this.greeting && this.queue.pending.length) return;
    this.greeting = false;
    // The browser repeats a component's last value with every click, so leave a small one.
    if (this.bulky) this.send("rest");
    this.bulky = false;
    // Setting these restyles the whole page, even to the values that they have.
    const [root, lang] = [document.documentElement, data.language === "zh" ? "zh-Hans" : "en"];
    if (root.lang !== lang) root.lang = lang;
    if (root.dataset.bnVisit !== this.visit) {
      root.dataset.bnVisit = this.visit;
      dispatchEvent(new Event("bn-ready"));
    }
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
  host.bnKeeper ??= new Keeper(component.data);
  host.bnKeeper.render(component);
}
