// Saved work in localStorage. Each tab writes to a slot of its own, so none can wipe another's.
// A network is stored once, under its digest, for all the slots that use it.
// Any function here throws if the browser blocks storage.

/**
 * @typedef {object} Save see workspace/saves.py
 * @property {string} scene
 * @property {string} network
 * @property {number} version
 * @property {string} title
 * @property {string} page
 * @property {boolean} touched
 * @property {string} link
 * @property {string} back
 * @property {number} [time]
 */
/** @typedef {{id: string, record: string, network: string}} Parcel a slot as the server takes it */

export const PREFIX = "bayes-workbench:";
const SLOT = `${PREFIX}slot:`;
const NETWORK = `${PREFIX}network:`;

/**
 * @param {string} record
 * @returns {Partial<Save>}
 */
export function parseSave(record) {
  try {
    return Object(JSON.parse(record));
  } catch {
    return {};
  }
}

/** @param {string} prefix */
function storedIds(prefix) {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  return keys.map((key) => key.slice(prefix.length));
}

/** The newest comes first. */
export function allSlots() {
  const slots = storedIds(SLOT).map((id) => {
    const record = localStorage.getItem(SLOT + id) ?? "";
    return { id, record, save: parseSave(record) };
  });
  return slots.sort((a, b) => (b.save.time ?? 0) - (a.save.time ?? 0));
}

/**
 * @param {string | null | undefined} id
 * @returns {Parcel | null}
 */
export function parcel(id) {
  const record = id ? localStorage.getItem(SLOT + id) : null;
  if (!id || record === null) return null;
  return { id, record, network: localStorage.getItem(NETWORK + parseSave(record).network) ?? "" };
}

/** @param {string} id */
export function hasSlot(id) {
  return localStorage.getItem(SLOT + id) !== null;
}

/** @param {string[]} ids */
export function removeSlots(ids) {
  for (const id of ids) localStorage.removeItem(SLOT + id);
  dropNetworks();
}

function dropNetworks() {
  const records = allSlots().map((slot) => slot.record);
  for (const key of storedIds(NETWORK)) {
    if (!records.some((record) => record.includes(key))) localStorage.removeItem(NETWORK + key);
  }
}

/**
 * Keep the newest few of each kind. What a newer app wrote, or cannot be parsed, is never removed.
 * @param {Save} current
 * @param {number} most
 */
function evict(current, most) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  const old = allSlots().filter(({ id, save }) => {
    if (save.version !== current.version || id === current.back) return false;
    const kind = [save.touched, !save.link, !save.network].join();
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
    return (counts.get(kind) ?? 0) > most;
  });
  removeSlots(old.map((slot) => slot.id));
}

/**
 * If this throws, the slot is as it was.
 * @param {Parcel} saved
 * @param {number} most slots of each kind
 * @param {boolean} resumed the scene has only been read back, perhaps into another language
 */
export function writeSlot({ id, record, network }, most, resumed) {
  const save = /** @type {Save} */ (parseSave(record));
  // The time is that of the last change, since a new tab opens the work that was changed last.
  const old = parseSave(localStorage.getItem(SLOT + id) ?? "");
  const unchanged = resumed || (old.scene === save.scene && old.network === save.network);
  const time = (unchanged && old.time) || Date.now();
  const write = () => {
    if (save.network && localStorage.getItem(NETWORK + save.network) === null) {
      localStorage.setItem(NETWORK + save.network, network);
    }
    localStorage.setItem(SLOT + id, JSON.stringify({ ...save, time }));
  };
  try {
    write();
  } catch {
    // Copies that were only looked at are not listed, so the visitor could not make this room.
    const copies = allSlots().filter((slot) => slot.save.touched === false);
    removeSlots(copies.map((slot) => slot.id).filter((copy) => ![id, save.back].includes(copy)));
    write();
  } finally {
    evict(save, most);
  }
}
