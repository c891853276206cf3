// Small files: settings, the key and seats. localStorage writes at once, so a seat outlives a sudden reload.
// Each function throws if the browser forbids storage, or is full.

const PREFIX = "antfront/";

/** @typedef {{ written: number, text: string }} Entry */

/**
 * @param {string} path
 * @returns {Entry | null}
 */
function entry(path) {
  return JSON.parse(localStorage.getItem(PREFIX + path) ?? "null");
}

/**
 * @param {string} folder
 * @returns {string[]}
 */
export function listTexts(folder) {
  const start = `${PREFIX}${folder}/`;
  return Object.keys(localStorage)
    .filter((key) => key.startsWith(start))
    .map((key) => key.slice(start.length));
}

/**
 * @param {string} path
 * @returns {number} Seconds since it was written.
 */
export function textAge(path) {
  return (Date.now() - (entry(path)?.written ?? 0)) / 1000;
}

/**
 * @param {string} path
 * @returns {string | undefined}
 */
export function readText(path) {
  return entry(path)?.text;
}

/**
 * @param {string} path
 * @param {string} text
 */
export function writeText(path, text) {
  localStorage.setItem(PREFIX + path, JSON.stringify({ written: Date.now(), text }));
}

/** @param {string} path */
export function removeText(path) {
  localStorage.removeItem(PREFIX + path);
}
