// What the page does when the game stops. The seat is stored, so a reload is always a way back.

import { canvas } from "./dom.js";
import { showFailure } from "./welcome.js";

/** A device that loses its graphics twice within this long cannot keep them. */
const RELOAD_GAP_MS = 60_000;

/** @param {string} detail */
export function crashed(detail) {
  const cause = /memory|alloc/i.test(detail)
    ? "This device has too little free memory for the game. Close other tabs and apps, and reload."
    : "The game has stopped after an error. Reload to take your seat again.";
  showFailure(cause, detail);
}

export function watchForMishaps() {
  window.addEventListener("error", ({ error }) => {
    if (error instanceof WebAssembly.RuntimeError) crashed(String(error));
  });
  // A phone takes the graphics from a tab that is put aside.
  canvas.addEventListener("webglcontextlost", () => {
    showFailure("The browser took away the game's graphics. Reload to take your seat again.");
    if (Date.now() - (history.state?.reloaded ?? 0) < RELOAD_GAP_MS) return;
    if (document.hidden) document.addEventListener("visibilitychange", reload, { once: true });
    else reload();
  });
}

function reload() {
  history.replaceState({ ...history.state, reloaded: Date.now() }, "");
  location.reload();
}
