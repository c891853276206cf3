// Real inputs, laid over the game's text fields. A canvas can have the soft keyboard or paste, but not both.

import { canvas, element } from "./dom.js";

/**
 * A field as the game drew it, in CSS pixels.
 * @typedef {object} Box
 * @property {string} name
 * @property {[number, number, number, number]} rect Left, top, width and height.
 * @property {string} value
 * @property {string} hint
 * @property {number} max_chars
 * @property {"words" | "exact" | "digits" | "secret" | "read-only"} kind
 * @property {boolean} wants_focus
 */
/** @typedef {{ input: HTMLInputElement, edited: boolean, submitted: boolean, composing: boolean }} Field */

const layer = element("fields", HTMLElement);
/** @type {Map<string, Field>} */
const fields = new Map();

/**
 * @param {Box} box
 * @returns {Field}
 */
function create({ name, kind }) {
  const input = document.createElement("input");
  const field = { input, edited: false, submitted: false, composing: false };
  input.setAttribute("aria-label", name);
  input.type = kind === "secret" ? "password" : "text";
  input.inputMode = kind === "digits" ? "numeric" : "text";
  input.readOnly = kind === "read-only";
  input.autocomplete = "off";
  input.spellcheck = false;
  input.autocapitalize = kind === "words" ? "sentences" : "none";
  input.setAttribute("autocorrect", kind === "words" ? "on" : "off");
  input.addEventListener("input", () => (field.edited = true));
  input.addEventListener("compositionstart", () => (field.composing = true));
  input.addEventListener("compositionend", () => (field.composing = false));
  input.addEventListener("click", () => input.readOnly && input.select());
  input.addEventListener("keydown", ({ key, isComposing }) => {
    if (isComposing || !["Enter", "Escape"].includes(key)) return;
    field.submitted = key === "Enter";
    canvas.focus();
  });
  layer.append(input);
  fields.set(name, field);
  return field;
}

/** @param {string} json The boxes of the frame that was just drawn. */
export function showFields(json) {
  /** @type {Box[]} */
  const boxes = JSON.parse(json);
  for (const [name, { input }] of fields) {
    if (boxes.some((box) => box.name === name)) continue;
    if (document.activeElement === input) canvas.focus();
    input.remove();
    fields.delete(name);
  }
  for (const box of boxes) {
    const { input, edited, composing } = fields.get(box.name) ?? create(box);
    const [left, top, width, height] = box.rect.map((pixels) => `${pixels}px`);
    Object.assign(input.style, { left, top, width, height });
    input.placeholder = box.hint;
    // The game counts letters and the browser counts halves of some, so the game has the last word.
    input.maxLength = 2 * box.max_chars;
    if (!edited && !(composing && box.value) && input.value !== box.value) input.value = box.value;
    if (box.wants_focus) input.focus();
  }
}

/** @returns {string} What has happened to each input since the last call, as JSON. */
export function takeTyped() {
  const news = [...fields].map(([name, field]) => {
    const { input, edited, submitted } = field;
    field.edited = field.submitted = false;
    return { name, value: edited ? input.value : null, has_focus: document.activeElement === input, submitted };
  });
  return JSON.stringify(news);
}
