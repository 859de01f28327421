// Saved work in localStorage. A slot holds what one tab has open, and a piece is one thing that
// the visitor made. Old slots go, but pieces stay until they are deleted by hand.
// A network is stored once, under its digest, for all the records that use it.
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
 * @property {string} digest
 * @property {number} [time]
 * @property {string} [name] given by the visitor, in place of the title
 */
/** @typedef {{key: string, record: string, save: Partial<Save>}} Stored */
/** @typedef {{id: string, record: string, network: string}} Parcel as the server takes a record */
/** @typedef {{id: string, save: Save, continues: [string, string]}} Piece */

export const PREFIX = "bayes-workbench:";
export const SLOT = `${PREFIX}slot:`;
export const PIECE = `${PREFIX}piece:`;
const NETWORK = `${PREFIX}network:`;

/**
 * @param {string | null} record
 * @returns {Partial<Save>}
 */
export function parseSave(record) {
  try {
    return Object(JSON.parse(record ?? ""));
  } catch {
    return {};
  }
}

/** @param {string} prefix */
function storedKeys(prefix) {
  return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
}

/**
 * The newest comes first.
 * @param {string} prefix
 * @returns {Stored[]}
 */
export function allRecords(prefix) {
  const records = storedKeys(prefix).map((key) => {
    const record = localStorage.getItem(key) ?? "";
    return { key, record, save: parseSave(record) };
  });
  return records.sort((a, b) => (b.save.time ?? 0) - (a.save.time ?? 0));
}

/** @param {string | undefined} digest */
export function storedNetwork(digest) {
  return localStorage.getItem(NETWORK + digest);
}

/** @param {string} key */
export function idOf(key) {
  return key.slice(key.lastIndexOf(":") + 1);
}

/**
 * @param {string | undefined} key
 * @returns {Parcel | null}
 */
export function parcel(key) {
  const record = key ? localStorage.getItem(key) : null;
  if (!key || record === null) return null;
  const network = storedNetwork(parseSave(record).network) ?? "";
  return { id: idOf(key), record, network };
}

/**
 * The slots' scenes, each cut down to these parts, and none twice.
 * @param {string[]} parts
 */
export function slotParts(parts) {
  const wanted = ["format", "version", ...parts];
  const scenes = allRecords(SLOT).map(({ save }) => {
    const entries = Object.entries(parseSave(save.scene ?? ""));
    return JSON.stringify(Object.fromEntries(entries.filter(([key]) => wanted.includes(key))));
  });
  return [...new Set(scenes)];
}

/** @param {string[]} keys */
export function removeRecords(keys) {
  for (const key of keys) localStorage.removeItem(key);
  const records = [...storedKeys(SLOT), ...storedKeys(PIECE)].map((k) => localStorage.getItem(k));
  for (const key of storedKeys(NETWORK)) {
    const digest = key.slice(NETWORK.length);
    if (!records.some((record) => record?.includes(digest))) localStorage.removeItem(key);
  }
}

/**
 * @param {string} key
 * @param {string} name
 */
export function rename(key, name) {
  const save = parseSave(localStorage.getItem(key));
  if (save.scene) localStorage.setItem(key, JSON.stringify({ ...save, name: name || undefined }));
}

/**
 * Keep the newest few slots of each kind. Those of another version, or that cannot be parsed, stay.
 * @param {Save} current
 * @param {number} most
 */
export function evict(current, most) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  const old = allRecords(SLOT).filter(({ key, save }) => {
    if (save.version !== current.version || key === SLOT + current.back) return false;
    const kind = [save.touched, !save.link].join();
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
    return (counts.get(kind) ?? 0) > most;
  });
  removeRecords(old.map((slot) => slot.key));
}

/**
 * If this throws, the record is as it was.
 * @param {string} key
 * @param {Save} save
 * @param {string} network
 */
function writeRecord(key, save, network) {
  const write = () => {
    if (save.network && storedNetwork(save.network) === null) {
      localStorage.setItem(NETWORK + save.network, network);
    }
    localStorage.setItem(key, JSON.stringify(save));
  };
  try {
    write();
  } catch {
    // Other tabs' slots hold no work that is not in a piece, and the visitor cannot delete them.
    // The newest stays, as a piece's write comes before that of its own tab's slot.
    const spare = allRecords(SLOT).filter((slot) => slot.save.version === save.version);
    const keys = spare.slice(1).map((slot) => slot.key);
    removeRecords(keys.filter((other) => ![key, SLOT + save.back].includes(other)));
    write();
  }
}

/**
 * @param {Parcel} saved
 * @param {boolean} resumed the scene has only been read back, perhaps into another language
 */
export function writeSlot({ id, record, network }, resumed) {
  const save = /** @type {Save} */ (parseSave(record));
  // The time is that of the last change, since a new tab opens the work that was changed last.
  const old = parseSave(localStorage.getItem(SLOT + id));
  const unchanged = resumed || (old.scene === save.scene && old.network === save.network);
  writeRecord(SLOT + id, { ...save, time: (unchanged && old.time) || Date.now() }, network);
}

/**
 * @param {Piece} piece
 * @param {string} network
 */
export function writePiece({ id, save, continues: [formerId, formerDigest] }, network) {
  const own = parseSave(localStorage.getItem(PIECE + id));
  const former = parseSave(localStorage.getItem(PIECE + formerId));
  // If it differs, another tab has changed it since, and both are kept.
  const replaces = !own.scene && formerId && former.digest === formerDigest;
  const old = replaces ? former : own;
  const time = (old.digest === save.digest && old.time) || Date.now();
  writeRecord(PIECE + id, { ...save, name: (own.scene ? own : former).name, time }, network);
  if (replaces) localStorage.removeItem(PIECE + formerId);
}
