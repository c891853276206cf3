// A port on loopback that leads to a server. TCP passes untouched, and UDP is delayed and dropped.

import { createSocket } from "node:dgram";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { pipeline } from "node:stream";

/** Gives its port. `loss` is the share of packets lost each way, by a fixed sequence of chance. */
export async function startDetour(test, serverPort, { roundTripMs = 0, loss }) {
  const tcp = createServer({ noDelay: true }, (client) =>
    pipeline(client, connect({ port: serverPort, host: "127.0.0.1", noDelay: true }), client, () => {}),
  );
  await once(tcp.listen(0, "127.0.0.1"), "listening");
  const [{ port }, front, backs] = [tcp.address(), createSocket("udp4"), new Map()];
  let [chance, isOpen] = [1, true];
  const pass = (packet, socket, to) => {
    chance = (chance * 48271) % 2147483647;
    if (chance / 2147483647 >= loss) setTimeout(() => isOpen && socket.send(packet, to, "127.0.0.1"), roundTripMs / 2);
  };
  front.on("message", (packet, { port: client }) => {
    if (!backs.has(client))
      backs.set(
        client,
        createSocket("udp4", (answer) => pass(answer, front, client)),
      );
    pass(packet, backs.get(client), serverPort);
  });
  await once(front.bind(port, "127.0.0.1"), "listening");
  test.after(() => {
    isOpen = false;
    for (const socket of [tcp, front, ...backs.values()]) socket.close();
  });
  return port;
}
