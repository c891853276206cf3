// The WebSocket to this page's server. The game decides when to dial, what to send and when to give up.

const DIAL_TIMEOUT_MS = 8000;

export class Socket {
  /** @type {WebSocket | undefined} */
  #socket;
  #abort = new AbortController();
  /** @type {((kind: string, bytes: Uint8Array) => void) | undefined} */
  #tell;

  /**
   * Dials at once.
   * @param {(kind: string, bytes: Uint8Array) => void} tell Hears "open" with the server's fingerprint as text, then
   *   each "message", then "closed". Hears nothing after `close`.
   */
  constructor(tell) {
    this.#tell = tell;
    const giveUp = setTimeout(() => this.#lose(), DIAL_TIMEOUT_MS);
    this.#dial(giveUp).catch(() => this.#lose());
  }

  /** @param {number} giveUp */
  async #dial(giveUp) {
    // Asked at each dial, since the server may have been replaced.
    const answer = await fetch("/_/about", { signal: this.#abort.signal });
    /** @type {{ fingerprint: string }} */
    const { fingerprint } = await answer.json();
    this.#abort.signal.throwIfAborted();
    const socket = (this.#socket = new WebSocket(`${location.origin.replace("http", "ws")}/_/play`));
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      clearTimeout(giveUp);
      this.#tell?.("open", new TextEncoder().encode(fingerprint));
    };
    socket.onmessage = ({ data }) => this.#tell?.("message", new Uint8Array(data));
    socket.onclose = () => this.#lose();
  }

  #lose() {
    const tell = this.#tell;
    this.close();
    tell?.("closed", new Uint8Array());
  }

  /** @param {Uint8Array<ArrayBuffer>} bytes */
  send(bytes) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(bytes);
  }

  /** @returns {number} The bytes that wait to be sent. */
  backlog() {
    return this.#socket?.bufferedAmount ?? 0;
  }

  /** What was sent still goes out. */
  close() {
    this.#tell = undefined;
    this.#abort.abort();
    this.#socket?.close();
  }
}
