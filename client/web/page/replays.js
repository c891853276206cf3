// Replays, kept in IndexedDB. The game reads without waiting, so all of them are also held in memory.
//
// A replay grows while it is played. Each piece is a record of its own, under its name and offset, so that a reload
// loses nothing and a long match is not written again every second.

/** Beyond this, the oldest replays are deleted when the page opens. */
const MAX_BYTES = 24 << 20;
const STORE = "pieces";

/** @typedef {{ name: string, offset: number, written: number, bytes: Uint8Array }} Piece */
/** @typedef {{ pieces: Uint8Array[], length: number, written: number }} Replay */

/** @type {Map<string, Replay>} */
const replays = new Map();
/** @type {IDBDatabase | undefined} */
let database;
/** @type {string | undefined} */
let problem;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Never fails: without IndexedDB, replays last as long as the tab. */
export async function loadReplays() {
  try {
    const opening = indexedDB.open("antfront", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: ["name", "offset"] });
    database = await answer(opening);
    database.onabort = (event) => (problem = String(/** @type {IDBTransaction} */ (event.target).error));
    /** @type {Piece[]} */
    const pieces = await answer(database.transaction(STORE).objectStore(STORE).getAll());
    // A piece after a gap cannot be used.
    for (const piece of pieces) if (piece.offset === (replays.get(piece.name)?.length ?? 0)) hold(piece);
    tidy();
  } catch (error) {
    problem = String(error);
  }
}

function tidy() {
  let total = 0;
  for (const [name, replay] of [...replays].sort(([, a], [, b]) => b.written - a.written)) {
    if ((total += replay.length) > MAX_BYTES) removeReplay(name);
    else if (replay.pieces.length > 1) rewrite(name, joined(replay), replay.written, replay.length - 1);
  }
}

/** @param {Piece} piece */
function hold({ name, written, bytes }) {
  const replay = replays.get(name) ?? { pieces: [], length: 0, written };
  replay.pieces.push(bytes);
  replay.length += bytes.length;
  replay.written = written;
  replays.set(name, replay);
}

/**
 * @param {Replay} replay
 * @returns {Uint8Array}
 */
function joined({ pieces, length }) {
  const bytes = new Uint8Array(length);
  pieces.reduce((offset, piece) => (bytes.set(piece, offset), offset + piece.length), 0);
  return bytes;
}

/** @param {(store: IDBObjectStore) => void} change Made whole or not at all. */
function save(change) {
  try {
    if (database) change(database.transaction(STORE, "readwrite").objectStore(STORE));
  } catch (error) {
    problem = String(error);
  }
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 * @param {number} written
 * @param {number} lastOffset Pieces past it stay: another tab may still be adding them.
 */
function rewrite(name, bytes, written, lastOffset) {
  const piece = { name, offset: 0, written, bytes };
  replays.delete(name);
  hold(piece);
  save((store) => {
    store.delete(IDBKeyRange.bound([name, 0], [name, lastOffset]));
    store.put(piece);
  });
}

/** @returns {string[]} */
export function listReplays() {
  return [...replays.keys()];
}

/**
 * @param {string} name
 * @returns {number} Seconds since it was written.
 */
export function replayAge(name) {
  return (Date.now() - (replays.get(name)?.written ?? 0)) / 1000;
}

/**
 * @param {string} name
 * @returns {Uint8Array | undefined}
 */
export function readReplay(name) {
  const replay = replays.get(name);
  return replay && joined(replay);
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes A view of the game's memory, so it is copied.
 */
export function writeReplay(name, bytes) {
  rewrite(name, bytes.slice(), Date.now(), Infinity);
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes A view of the game's memory, so it is copied.
 */
export function appendToReplay(name, bytes) {
  if (bytes.length === 0) return;
  const piece = { name, offset: replays.get(name)?.length ?? 0, written: Date.now(), bytes: bytes.slice() };
  hold(piece);
  save((store) => store.put(piece));
}

/** @param {string} name */
export function removeReplay(name) {
  replays.delete(name);
  save((store) => store.delete(IDBKeyRange.bound([name, 0], [name, Infinity])));
}

/** @returns {string | undefined} Why replays are not being kept. */
export function replayProblem() {
  return problem;
}
