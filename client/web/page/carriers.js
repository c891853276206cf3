// The two things that can carry a game to a browser. Each opens as a promise, and is closed by its signal.

/** What was sent before hanging up is given this long to leave. */
const LAST_WORDS_MS = 1000;

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */
/** @typedef {(kind: "packet" | "stream" | "closed", bytes: Uint8Array) => void} Hear */
/**
 * @typedef {object} Carrier
 * @property {"websocket" | "webtransport"} name
 * @property {(packet: Bytes) => void} send
 * @property {(bytes: Bytes) => void} [write] To its stream, if it has one.
 * @property {() => number} backlog The bytes that a packet would wait behind.
 */

/**
 * @param {Hear} hear
 * @param {AbortSignal} signal
 * @returns {Promise<Carrier>}
 */
export function openWebSocket(hear, signal) {
  const socket = new WebSocket(`${location.origin.replace("http", "ws")}/_/play`);
  signal.addEventListener("abort", () => socket.close());
  socket.binaryType = "arraybuffer";
  socket.onmessage = ({ data }) => hear("packet", new Uint8Array(data));
  return new Promise((resolve, reject) => {
    socket.onclose = reject;
    socket.onopen = () => {
      socket.onclose = () => hear("closed", new Uint8Array());
      resolve({
        name: "websocket",
        send: (packet) => socket.readyState === WebSocket.OPEN && socket.send(packet),
        backlog: () => socket.bufferedAmount,
      });
    };
  });
}

/** Safari has it, but is known to lose long sessions. Every browser on an iPhone is Safari inside. */
export const hasWebTransport = "WebTransport" in window && !navigator.vendor.startsWith("Apple");

/**
 * @param {string} hash The SHA-256 of the server's certificate, in hex.
 * @param {Hear} hear
 * @param {AbortSignal} signal
 * @returns {Promise<Carrier>}
 */
export async function openWebTransport(hash, hear, signal) {
  const value = Uint8Array.from(hash.match(/../g) ?? [], (digits) => parseInt(digits, 16));
  const session = new WebTransport(`${location.origin}/_/play`, {
    serverCertificateHashes: [{ algorithm: "sha-256", value }],
  });
  // The end of the stream says the same, after the last of its bytes.
  session.closed.catch(ignore);
  let flush = () => Promise.resolve();
  signal.addEventListener("abort", () => {
    const patience = new Promise((resolve) => setTimeout(resolve, LAST_WORDS_MS));
    Promise.race([flush(), patience])
      .catch(ignore)
      .then(() => session.close())
      .catch(ignore);
  });
  await session.ready;
  const stream = await session.createBidirectionalStream();
  const [writer, packets] = [stream.writable.getWriter(), session.datagrams.writable.getWriter()];
  flush = () => writer.close();
  readAll(session.datagrams.readable, (bytes) => hear("packet", bytes));
  readAll(stream.readable, (bytes) => hear("stream", bytes)).then(() => hear("closed", new Uint8Array()));
  return {
    name: "webtransport",
    send: (packet) => packets.write(packet).catch(ignore),
    write: (bytes) => writer.write(bytes).catch(ignore),
    backlog: () => 0,
  };
}

/**
 * Ends when the stream does, for whatever reason.
 * @param {ReadableStream<Uint8Array>} stream
 * @param {(bytes: Uint8Array) => void} write
 */
function readAll(stream, write) {
  return stream.pipeTo(new WritableStream({ write })).catch(ignore);
}

function ignore() {}
