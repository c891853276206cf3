// The line to this page's server. The game decides when to dial, what to send and when to give up.

import { hasWebTransport, openWebSocket, openWebTransport } from "./carriers.js";

const DIAL_TIMEOUT_MS = 8000;
/** How long WebTransport is tried alone. Where UDP is blocked, nothing ever says so. */
const HEAD_START_MS = 1000;

/** @typedef {import("./carriers.js").Carrier} Carrier */
/** @typedef {(hear: import("./carriers.js").Hear, signal: AbortSignal) => Promise<Carrier>} Opener */

export class Socket {
  /** @type {Carrier | undefined} */
  #carrier;
  #abort = new AbortController();
  /** @type {((kind: string, bytes: Uint8Array) => void) | undefined} */
  #tell;

  /**
   * Dials at once.
   * @param {(kind: string, bytes: Uint8Array) => void} tell Hears "websocket" or "webtransport" with the server's
   *   fingerprint as text, then each "packet" and each piece of the "stream", then "closed". Hears nothing after `close`.
   */
  constructor(tell) {
    this.#tell = tell;
    setTimeout(() => this.#carrier ?? this.#lose(), DIAL_TIMEOUT_MS);
    this.#dial().catch(() => this.#lose());
  }

  async #dial() {
    // Asked at each dial, since the server may have been replaced.
    const answer = await fetch("/_/about", { signal: this.#abort.signal });
    /** @type {{ fingerprint: string, webtransport?: string | null }} */
    const { fingerprint, webtransport: hash } = await answer.json();
    if (!hash || !hasWebTransport) return this.#attempt(openWebSocket, fingerprint);
    const first = this.#attempt((hear, signal) => openWebTransport(hash, hear, signal), fingerprint);
    const headStart = new Promise((resolve) => setTimeout(resolve, HEAD_START_MS));
    await Promise.race([first.catch(() => {}), headStart]);
    if (!this.#carrier) await Promise.any([first, this.#attempt(openWebSocket, fingerprint)]);
  }

  /**
   * The first attempt to open carries the game, and a later one is closed.
   * @param {Opener} open
   * @param {string} fingerprint
   */
  async #attempt(open, fingerprint) {
    this.#abort.signal.throwIfAborted();
    const own = new AbortController();
    this.#abort.signal.addEventListener("abort", () => own.abort());
    /** @type {import("./carriers.js").Hear} */
    const hear = (kind, bytes) => {
      if (own.signal.aborted) return;
      if (kind === "closed") this.#lose();
      else this.#tell?.(kind, bytes);
    };
    const carrier = await open(hear, own.signal);
    if (this.#carrier) return own.abort();
    this.#carrier = carrier;
    this.#tell?.(carrier.name, new TextEncoder().encode(fingerprint));
  }

  #lose() {
    const tell = this.#tell;
    this.close();
    tell?.("closed", new Uint8Array());
  }

  /** @param {Uint8Array<ArrayBuffer>} packet A view of the game's memory, so it is copied. */
  send(packet) {
    this.#carrier?.send(packet.slice());
  }

  /** @param {Uint8Array<ArrayBuffer>} bytes For the stream, and likewise copied. */
  write(bytes) {
    this.#carrier?.write?.(bytes.slice());
  }

  /** @returns {number} The bytes that a packet would wait behind. */
  backlog() {
    return this.#carrier?.backlog() ?? 0;
  }

  /** What was sent still goes out. */
  close() {
    this.#tell = undefined;
    this.#abort.abort();
  }
}
