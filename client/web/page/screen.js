// The device's screen, keyboard and clipboard.

import { canvas, element } from "./dom.js";

/** Reload, full screen and the developer's tools stay the browser's. */
const BROWSERS_KEYS = ["F5", "F11", "F12"];

const notches = getComputedStyle(element("notches", HTMLElement));
const coarse = matchMedia("(pointer: coarse)");

/** Keeps the browser from scrolling, zooming or opening a menu when the player means the game. */
export function claimInput() {
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("wheel", (event) => event.preventDefault(), { passive: false });
  canvas.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey || event.altKey || BROWSERS_KEYS.includes(event.key))) event.preventDefault();
  });
}

/** @returns {Float32Array} What notches take from the top, right, bottom and left, in CSS pixels. */
export function insets() {
  return Float32Array.from(
    [notches.paddingTop, notches.paddingRight, notches.paddingBottom, notches.paddingLeft],
    parseFloat,
  );
}

/** @returns {boolean} */
export function isWorkedByFinger() {
  return coarse.matches;
}

/** @returns {boolean | undefined} Undefined where there is no full screen, as on an iPhone. */
export function isFullScreen() {
  return document.fullscreenEnabled ? document.fullscreenElement !== null : undefined;
}

/** @param {boolean} full */
export function setFullScreen(full) {
  // A browser refuses unless the player has just asked.
  (full ? document.documentElement.requestFullscreen() : document.exitFullscreen()).catch(() => {});
}

/** @param {string} text */
export function copy(text) {
  // Plain HTTP has no `navigator.clipboard`, and this older way works everywhere.
  const holder = Object.assign(document.createElement("input"), { value: text, readOnly: true });
  document.body.append(holder);
  holder.select();
  document.execCommand("copy");
  holder.remove();
  canvas.focus();
}
