// `window.antfront`, through which a script follows the game.

/** Five hours of `status`. Beyond this the oldest are dropped. */
const MAX_EVENTS = 20_000;

let drawn = "null";

export const antfront = {
  /** @type {object[]} What `antfront bot --json` prints, in order. */
  events: [],
  /** With `?probe`, what the last frame drew. */
  get probe() {
    return JSON.parse(drawn);
  },
};

Object.assign(window, { antfront });

/** @param {string} json */
export function reportEvent(json) {
  if (antfront.events.push(JSON.parse(json)) > MAX_EVENTS) antfront.events.shift();
}

/** @param {string} json */
export function reportDrawn(json) {
  drawn = json;
}
