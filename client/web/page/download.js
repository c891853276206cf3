// Fetches the game, counting its bytes as they come, the replay that a link names, and the list of matches.

const LIST_TIMEOUT_MS = 8000;

/**
 * @param {(bytes: number) => void} onProgress Given the bytes so far, uncompressed.
 * @returns {Promise<Response>} The browser compiles it while it arrives.
 */
export async function download(onProgress) {
  const response = await fetch(new URL("game_bg.wasm", import.meta.url));
  if (!response.ok || !response.body) throw new Error(`the server answered with status ${response.status}`);
  let bytes = 0;
  /** @type {TransformStream<Uint8Array, Uint8Array>} */
  const counter = new TransformStream({
    transform(chunk, next) {
      onProgress((bytes += chunk.length));
      next.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter), { headers: { "Content-Type": "application/wasm" } });
}

/**
 * @param {string} key
 * @returns {Promise<Uint8Array>} On failure, the error has the server's own sentence.
 */
export async function downloadReplay(key) {
  const response = await fetch(`/_/replay/${key}`);
  if (!response.ok) throw new Error((await response.text()).slice(0, 300));
  return new Uint8Array(await response.arrayBuffer());
}

/** @param {(json: string | undefined) => void} tell Called once, later. */
export function askForList(tell) {
  const abort = new AbortController();
  setTimeout(() => abort.abort(), LIST_TIMEOUT_MS);
  fetch("/_/matches", { signal: abort.signal })
    .then((response) => (response.ok ? response.text() : undefined))
    .then(tell, () => tell(undefined));
}
