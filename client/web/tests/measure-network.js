// The page on a bad network, for `scripts/measure-page`. It asserts nothing: timings are no test.

import { setTimeout as sleep } from "node:timers/promises";

import { newTab } from "./support/browser.js";
import { startDetour } from "./support/network.js";
import { ownCertificate, startBot, startServer } from "./support/programs.js";

const WATCH_MS = 120_000;
/** So small that drawing it in software leaves the page's thread some time. */
const SCREEN = { width: 320, height: 240 };

const cleanUps = [];
const run = { after: (cleanUp) => cleanUps.unshift(cleanUp) };

/** A status repeats the last delay until there is a new one. */
function describe(statuses) {
  const delays = statuses.map(({ input_delay_ms }) => input_delay_ms).filter((it, at, all) => it && it !== all[at - 1]);
  const quantile = (share) => delays.sort((a, b) => a - b)[Math.floor(share * (delays.length - 1))];
  return `${quantile(0.5)} ms, and ${quantile(0.95)} at the 95th percentile, of ${delays.length}, by ${statuses.at(-1).transport}`;
}

async function measureInputDelay(server, tab) {
  const link = new URL(server.linkWith("ready&name=Ada"));
  link.port = await startDetour(run, server.url.port, { roundTripMs: 100, loss: 0.05 });
  const bot = startBot(run, `antfront://127.0.0.1:${link.port}${link.hash}`, ["--strategy", "adaptive-hard"]);
  await tab.visit(link.href);
  await tab.event("status", 5);
  for (const start = Date.now(); Date.now() - start < WATCH_MS; await sleep(1013)) await tab.page.keyboard.press("2");
  console.log(`Input delay at 100 ms and 5% loss, in Chromium: ${describe(await tab.events("status"))}`);
  console.log(`The same for a native client: ${describe(bot.all("status"))}`);
}

async function measureFallback(server, tab) {
  const link = new URL(server.linkWith("name=Bo", "/other"));
  link.port = await startDetour(run, server.url.port, { loss: 1 });
  await tab.visit(link.href);
  const { joinedAt, askedAt } = await tab.page.evaluate(async () => {
    while (!window.antfront?.events.length) await new Promise((resolve) => setTimeout(resolve, 10));
    const about = performance.getEntriesByName(`${location.origin}/_/about`)[0];
    return { joinedAt: performance.now(), askedAt: about.startTime };
  });
  console.log(`With UDP blocked, from the dial to the lobby: ${((joinedAt - askedAt) / 1000).toFixed(1)} s`);
}

try {
  const [server, tab] = [
    await startServer(run, ownCertificate()),
    await newTab(run, SCREEN, ["--ignore-certificate-errors"]),
  ];
  await measureInputDelay(server, tab);
  await measureFallback(server, tab);
} finally {
  for (const cleanUp of cleanUps) await cleanUp();
}
