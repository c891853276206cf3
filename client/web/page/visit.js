// What this tab came for: its link, and who is playing in it.

const MAX_CODE_SHOWN = 40;
const NAME = "antfront/name";

const query = new URLSearchParams(location.search);

export const link = {
  invited: location.pathname !== "/" || location.hash !== "",
  // A code has only these characters. Anything else in the path is not repeated as if the server had said it.
  code: /^\/([\w-]+)\/?$/.exec(location.pathname)?.[1]?.slice(0, MAX_CODE_SHOWN) ?? "",
  // Of a link to a finished match. The server says if it is no key.
  replayKey: /^\/_\/watch\/([^/]*)/.exec(location.pathname)?.[1]?.replace(/\W+$/, ""),
  watch: query.has("watch"),
  probe: query.has("probe"),
};

/** @returns {string | undefined} The name to play under without asking: this tab's own after a reload, or the link's. */
export function settledName() {
  return history.state?.name || query.get("name") || undefined;
}

/** @returns {string | undefined} The one that this tab gave before a reload. A lobby stores no seat that could stand in. */
export function settledPassword() {
  return history.state?.password;
}

/** @returns {string} The name of the last visit, to offer again. */
export function lastName() {
  try {
    return localStorage.getItem(NAME) ?? "";
  } catch {
    return "";
  }
}

/**
 * Makes the address bar say where the player is, so that a reload comes back there.
 * @param {string} path With its fingerprint. "/" is the menu.
 * @param {string} name
 * @param {boolean} watch
 * @param {string} [password]
 */
export function noteWhereabouts(path, name, watch, password) {
  const url = new URL(path, location.href);
  // The name and `ready` are left out: this address may be sent on to a friend.
  url.search = [watch && "watch", link.probe && "probe"].filter(Boolean).join("&");
  history.replaceState({ ...history.state, name, password }, "", url);
  try {
    localStorage.setItem(NAME, name);
  } catch {
    // The game says so itself when it cannot store the seat.
  }
}

/** @param {string} url A link to another server, which has its own page. */
export function goTo(url) {
  location.assign(url);
}

/** @returns {string} */
export function origin() {
  return location.origin;
}
