// The screen before the game: it asks for a name, shows the download, and says why the game cannot start or go on.

import { canvas, element } from "./dom.js";

const welcome = element("welcome", HTMLElement);
const form = element("form", HTMLFormElement);
const loading = element("loading", HTMLElement);
const progress = element("progress", HTMLProgressElement);
const status = element("status", HTMLElement);
const failure = element("failure", HTMLElement);

element("stalled", HTMLElement).remove();
element("reload", HTMLButtonElement).addEventListener("click", () => location.reload());

/**
 * @param {{ invited: boolean, code: string, watch: boolean }} link
 * @param {string} lastName
 * @returns {Promise<{ name: string, join: boolean, chosen?: string }>} `chosen` is the link of a match on the front page.
 */
export function askName({ invited, code, watch }, lastName) {
  const name = element("name", HTMLInputElement);
  const alone = element("alone", HTMLButtonElement);
  const match = code ? `the match “${code}”` : "a match";
  element("invitation", HTMLElement).textContent = invited ? `You are invited to ${match}.` : "Welcome to the nest.";
  element("go", HTMLButtonElement).textContent = invited ? (watch ? "Watch" : "Join") : "Play";
  alone.hidden = !invited;
  name.value = lastName;
  form.hidden = false;
  // On a phone, a keyboard that nobody asked for would cover the invitation.
  if (matchMedia("(pointer: fine)").matches) name.focus();
  return new Promise((resolve) => {
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      form.hidden = true;
      const path = event.submitter?.getAttribute("value");
      if (path) resolve({ name: name.value, join: true, chosen: location.origin + path });
      else resolve({ name: name.value, join: invited && event.submitter !== alone });
    });
  });
}

/** @param {number} bytes */
export function showDownloaded(bytes) {
  progress.value = bytes;
  showStatus(`Fetching the ants… ${Math.floor(progress.position * 100)}%`);
}

/** @param {string} words */
export function showStatus(words) {
  status.textContent = words;
  loading.hidden = !failure.hidden;
}

export function showGame() {
  if (!failure.hidden) return;
  welcome.hidden = true;
  canvas.focus();
}

/**
 * Only the first failure is shown, since the rest follow from it.
 * @param {string} cause
 * @param {string} [detail]
 */
export function showFailure(cause, detail = "") {
  if (!failure.hidden) return;
  element("cause", HTMLElement).textContent = cause;
  element("detail", HTMLElement).textContent = detail;
  form.hidden = loading.hidden = true;
  welcome.hidden = failure.hidden = false;
}
