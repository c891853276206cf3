// Files that come into the game from the player's device, and go out to it.

import { element } from "./dom.js";

/** No replay that a match makes comes near this. */
const MAX_BYTES = 64 << 20;
/** A download reads its blob some time after the click. */
const DOWNLOAD_MS = 60_000;

/** @typedef {{ name: string, bytes?: Uint8Array, problem?: string }} Arrival */

const picker = element("picker", HTMLInputElement);
/** @type {Arrival | undefined} */
let arrived;

/** @param {File | undefined} file */
async function receive(file) {
  if (!file) return;
  try {
    if (file.size > MAX_BYTES) throw new Error(`it is larger than ${MAX_BYTES >> 20} MB, the most that the page opens`);
    arrived = { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
  } catch (error) {
    arrived = { name: file.name, problem: error instanceof Error ? error.message : String(error) };
  }
}

picker.addEventListener("change", () => receive(picker.files?.[0]).then(() => (picker.value = "")));
window.addEventListener("dragover", (event) => event.preventDefault());
window.addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  receive(event.dataTransfer.files[0]);
});

export function pickFile() {
  picker.click();
}

/** @returns {Arrival | undefined} The last file that was picked or dropped, once. */
export function takeFile() {
  const file = arrived;
  arrived = undefined;
  return file;
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function saveFile(name, bytes) {
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  anchor.download = name;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), DOWNLOAD_MS);
}
