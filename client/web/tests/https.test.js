// Over HTTPS, where a browser has WebTransport.

import assert from "node:assert/strict";
import { test } from "node:test";

import { UPRIGHT, newTab } from "./support/browser.js";
import { startDetour } from "./support/network.js";
import { ownCertificate, startServer } from "./support/programs.js";

const TRUSTING = ["--ignore-certificate-errors"];
const AGAINST_A_BOT = ["--players", "1", "--bots", "turtle"];

test("a browser plays by WebTransport, through a restart, and by WebSocket where UDP is blocked", async (t) => {
  const first = await startServer(t, [...AGAINST_A_BOT, ...ownCertificate()]);
  const tab = await newTab(t, UPRIGHT, TRUSTING);
  await tab.visit(first.linkWith("probe&ready&name=Ada"));
  assert.equal((await tab.event("status")).transport, "webtransport");
  await first.kill();
  const server = await first.restart();
  await tab.event("rejoined");
  await tab.press("door soldier");
  const last = await tab.until("the order to run", async () =>
    (await tab.events("status")).find(({ input_delay_ms }) => input_delay_ms),
  );
  assert.equal(last.transport, "webtransport");

  const blocked = new URL(server.linkWith("watch&name=Bo"));
  blocked.port = await startDetour(t, server.url.port, { loss: 1 });
  await tab.visit(blocked.href);
  assert.equal((await tab.event("status")).transport, "websocket");
});

test("a session is only for the server's own page, and ends at a flood of pings", async (t) => {
  const [server, tab] = [await startServer(t, ownCertificate()), await newTab(t, UPRIGHT, TRUSTING)];
  await tab.page.setBypassCSP(true);
  await tab.visit(`${server.url.origin}/_/about`);
  const { webtransport } = JSON.parse(await tab.page.evaluate(() => document.querySelector("pre").textContent));
  const flood = async (origin, hash) => {
    const serverCertificateHashes = [{ algorithm: "sha-256", value: new Uint8Array(hash) }];
    const session = new WebTransport(`${origin}/_/play`, { serverCertificateHashes });
    session.closed.catch(() => {});
    if (await session.ready.catch(() => true)) return "refused";
    const { readable, writable } = await session.createBidirectionalStream();
    await writable.getWriter().write(new Uint8Array(1));
    const [pings, answer] = [session.datagrams.writable.getWriter(), readable.getReader().read()];
    const timer = setInterval(() => pings.write(Uint8Array.of(2)).catch(() => {}), 1);
    await answer;
    clearInterval(timer);
    return "answered";
  };
  const dial = () => tab.page.evaluate(flood, server.url.origin, [...Buffer.from(webtransport, "hex")]);
  assert.equal(await dial(), "answered");
  await tab.until("the log", () => server.log.includes("flood"));
  await tab.visit(`https://other.test:${server.url.port}/_/about`);
  assert.equal(await dial(), "refused");
});
