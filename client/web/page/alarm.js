// Wakes the game between frames. A hidden tab draws none, and its timers may wait a minute.

export class Alarm {
  #timer = 0;
  /** A message to oneself is not slowed down as a timer is. */
  #channel = new MessageChannel();
  #abort = new AbortController();
  #ring;

  /** @param {() => void} ring Also rung when the tab is shown or the network is back. */
  constructor(ring) {
    this.#ring = ring;
    this.#channel.port1.onmessage = () => ring();
    document.addEventListener("visibilitychange", () => ring(), { signal: this.#abort.signal });
    window.addEventListener("online", () => ring(), { signal: this.#abort.signal });
  }

  /** @param {number} milliseconds Replaces the time that was set before. */
  set(milliseconds) {
    clearTimeout(this.#timer);
    if (milliseconds <= 0 && document.hidden) this.#channel.port2.postMessage(null);
    else this.#timer = setTimeout(this.#ring, milliseconds);
  }

  stop() {
    clearTimeout(this.#timer);
    this.#channel.port1.onmessage = null;
    this.#channel.port1.close();
    this.#abort.abort();
  }
}
