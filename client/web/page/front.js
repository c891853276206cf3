// The server's front page: its name and welcome, the matches that chose to be listed, and their results.
// All that comes from the server is set as text.

import { element } from "./dom.js";
import { askForList } from "./download.js";

const REFRESH_MS = 4000;

/** @typedef {{ code: string, map: string, players: string[], open_seats: number, seconds: number | null, has_password: boolean }} Match */
/** @typedef {{ ended_unix: number, map: string, seconds: number, winners: string[], others: string[], replay: string | null }} Result */
/** @typedef {{ name: string, welcome: string, can_start: boolean, matches: Match[], results: Result[] }} FrontPage */

const form = element("form", HTMLFormElement);
const board = element("board", HTMLElement);
const names = new Intl.ListFormat("en-GB");

/** Keeps it fresh until the form has been answered. Each of its buttons answers that with a path. */
export function showFrontPage() {
  form.addEventListener("submit", () => (board.hidden = true));
  const refresh = () =>
    askForList((json) => {
      if (form.hidden) return;
      if (json) show(JSON.parse(json));
      setTimeout(refresh, REFRESH_MS);
    });
  refresh();
}

/** @param {FrontPage} page */
function show({ name, welcome, can_start, matches, results }) {
  if (name) element("invitation", HTMLElement).textContent = document.title = name;
  Object.assign(element("greeting", HTMLElement), { textContent: welcome, hidden: !welcome });
  Object.assign(element("start", HTMLButtonElement), { value: `/${newCode()}`, hidden: !can_start });
  fill("matches", matches.map(matchRow));
  fill("results", results.map(resultRow));
  board.hidden = matches.length + results.length === 0;
}

/**
 * A row that has not changed stays, and so keeps the keyboard's focus.
 * @param {string} id
 * @param {HTMLElement[]} rows
 */
function fill(id, rows) {
  const list = element(id, HTMLUListElement);
  rows.forEach((row, place) => {
    const old = list.children[place];
    if (!old) list.append(row);
    else if (!old.lastElementChild?.isEqualNode(row.lastElementChild)) old.replaceWith(row);
    else old.firstElementChild?.replaceWith(row.firstElementChild ?? "");
  });
  while (list.children.length > rows.length) list.lastElementChild?.remove();
  if (list.parentElement) list.parentElement.hidden = rows.length === 0;
}

/** @param {Match} match */
function matchRow({ code, map, players, open_seats, seconds, has_password }) {
  const seats = open_seats === 0 ? "full" : `${open_seats} ${open_seats === 1 ? "seat" : "seats"} free`;
  const facts = [map, seconds === null ? seats : `playing, ${clock(seconds)}`, has_password && "password"];
  const button = make("button", open_seats > 0 ? "Join" : "Watch");
  Object.assign(button, {
    value: open_seats > 0 ? `/${code}` : `/${code}?watch`,
    className: open_seats > 0 ? "" : "quiet",
  });
  button.setAttribute("form", form.id);
  return row(names.format(players) || code, facts, button);
}

/** @param {Result} result */
function resultRow({ ended_unix, map, seconds, winners, others, replay }) {
  const title = winners.length
    ? `${names.format(winners)} beat ${names.format(others)}`
    : `${names.format(others)}: no winner`;
  const ended = new Date(ended_unix * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const link = Object.assign(make("a", "Replay"), { href: `/_/watch/${replay}`, hidden: !replay });
  return row(title, [map, clock(seconds), ended], link);
}

/**
 * @param {string} title
 * @param {(string | false)[]} facts
 * @param {HTMLElement} action
 */
function row(title, facts, action) {
  return make("li", make("p", make("bdi", title), make("small", facts.filter(Boolean).join(" · "))), action);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {(string | HTMLElement)[]} contents
 */
function make(tag, ...contents) {
  const made = document.createElement(tag);
  made.append(...contents);
  return made;
}

/** @param {number} seconds */
function clock(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** One that nobody can guess. No two of its characters look alike. */
function newCode() {
  const chance = crypto.getRandomValues(new Uint8Array(10));
  return Array.from(chance, (byte) => "abcdefghijkmnpqrstuvwxyz23456789"[byte % 32]).join("");
}
