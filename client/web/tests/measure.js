// The page's figures, for `scripts/measure-page`. It asserts nothing: timings are no test.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { get } from "node:http";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

import { UPRIGHT, newTab } from "./support/browser.js";
import { antfront, startBot, startServer } from "./support/programs.js";

const SLOWDOWN = 4;
const [MELEE_ANTS, MELEE_TICKS, MELEE_ROUNDS] = [10_000, 300, 7];
/** The armies of a default match are at their largest by now. */
const WATCH_FROM_TICK = 5 * 60 * 30;
const WATCH_MS = 30_000;
const DEFAULT_MATCH = new URL("../../../tests/corpus/0.1.0/replays/meadow-queen.antreplay", import.meta.url);

const cleanUps = [];
const run = { after: (cleanUp) => cleanUps.unshift(cleanUp) };
const quantile = (values, share) => [...values].sort((a, b) => a - b)[Math.floor(share * (values.length - 1))];
const megabytes = (bytes) => `${(bytes / 1e6).toFixed(2)} MB`;

/** All that a first visit fetches, as it crosses the network. */
async function measureDownload(server, tab) {
  const urls = await tab.page.evaluate(() => performance.getEntries().map(({ name }) => name));
  const paths = new Set(urls.filter((url) => url.startsWith("http")).map((url) => new URL(url).pathname));
  for (const encoding of ["br", "gzip", "identity"]) {
    let bytes = 0;
    for (const path of paths) {
      const request = get({ host: "127.0.0.1", port: server.url.port, path, headers: { "accept-encoding": encoding } });
      bytes += (await buffer((await once(request, "response"))[0])).length;
    }
    console.log(`Download, ${encoding}: ${megabytes(bytes)} in ${paths.size} files`);
  }
}

/** The two take turns, so that both meet the same noise. */
async function measureMelee(tab) {
  const [wasm, native] = [[], []];
  for (let round = 0; round < MELEE_ROUNDS; round++) {
    const ours = JSON.parse(
      await tab.page.evaluate((...load) => window.antfront.melee(...load), MELEE_ANTS, MELEE_TICKS),
    );
    const theirs = antfront("bench", "--ants", `${MELEE_ANTS}`, "--ticks", `${MELEE_TICKS}`, "--threads", "1");
    if (ours.hash !== theirs.hash) throw new Error(`the browser has ${ours.hash}, and not ${theirs.hash}`);
    wasm.push(ours.ns_per_ant_tick);
    native.push(theirs.ns_per_ant_tick);
  }
  const [inWasm, natively] = [quantile(wasm, 0.5), quantile(native, 0.5)];
  console.log(
    `A tick, wasm ÷ native: ${(inWasm / natively).toFixed(2)} (${inWasm.toFixed(0)} and ${natively.toFixed(0)} ns an ant)`,
  );
}

async function measureSlowTick(tab) {
  await tab.page.emulateCPUThrottling(SLOWDOWN);
  const playThrough = (base64) => {
    const [replay, start] = [Uint8Array.from(atob(base64), (c) => c.charCodeAt(0)), performance.now()];
    const { ticks } = JSON.parse(window.antfront.verify(replay));
    return (performance.now() - start) / ticks;
  };
  const milliseconds = await tab.page.evaluate(playThrough, readFileSync(DEFAULT_MATCH, "base64"));
  console.log(`Slowed ${SLOWDOWN}×, the mean tick of a default match: ${milliseconds.toFixed(2)} ms`);
}

/** Runs in the page. Notes how long the game's work for each frame holds the thread. */
function timeFrames() {
  const request = window.requestAnimationFrame.bind(window);
  window.frameTimes = [];
  window.requestAnimationFrame = (draw) =>
    request((time) => {
      const start = performance.now();
      draw(time);
      window.frameTimes.push(performance.now() - start);
    });
}

/** Chromium's slowing also multiplies each wait for a core. This counts only what the page's thread does, at full speed. */
async function measureFrameWork(tab) {
  await tab.page.emulateCPUThrottling(null);
  const devtools = await tab.page.createCDPSession();
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const secondsWorked = async () =>
    (await devtools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ThreadTime").value;
  await tab.page.evaluate(() => (window.frameTimes.length = 0));
  const before = await secondsWorked();
  await sleep(WATCH_MS);
  const [after, frames] = [await secondsWorked(), await tab.page.evaluate(() => window.frameTimes.length)];
  console.log(
    `Not slowed, the thread's work for each of ${frames} frames, with its ticks: ${((1000 * (after - before)) / frames).toFixed(1)} ms`,
  );
}

async function measureSlowMatch(server) {
  const tab = await newTab(run, UPRIGHT);
  await tab.page.evaluateOnNewDocument(timeFrames);
  await tab.page.emulateCPUThrottling(SLOWDOWN);
  const start = Date.now();
  await tab.visit(server.linkWith("watch&name=Ada"));
  await tab.page.waitForSelector("#welcome", { hidden: true });
  console.log(
    `Slowed ${SLOWDOWN}×, from the link to the first frame, on loopback: ${((Date.now() - start) / 1000).toFixed(1)} s`,
  );
  await tab.event("status", 10);
  await tab.page.evaluate(() => (window.frameTimes.length = 0));
  await sleep(WATCH_MS);
  const times = await tab.page.evaluate(() => window.frameTimes);
  const [median, slow] = [0.5, 0.95].map((share) => quantile(times, share).toFixed(1));
  console.log(
    `Slowed ${SLOWDOWN}×, preparing a frame: ${median} ms, and ${slow} at the 95th percentile, of ${times.length}`,
  );
  await measureFrameWork(tab);
  const [game, { JSHeapTotalSize }] = [
    await tab.page.evaluate(() => window.antfront.memoryBytes()),
    await tab.page.metrics(),
  ];
  console.log(`Memory: ${megabytes(game)} of WebAssembly, and ${megabytes(JSHeapTotalSize)} of JavaScript`);
}

try {
  const server = await startServer(run);
  const bots = ["Left", "Right"].map((name) => startBot(run, server.invite, ["--name", name]));
  const tab = await newTab(run, UPRIGHT);
  await tab.visit(server.linkWith("probe"));
  await tab.page.waitForFunction(() => window.antfront?.melee);
  await measureDownload(server, tab);
  await measureMelee(tab);
  await measureSlowTick(tab);
  while ((bots[0].all("status").at(-1)?.tick ?? 0) < WATCH_FROM_TICK) await sleep(1000);
  await measureSlowMatch(server);
} finally {
  for (const cleanUp of cleanUps) await cleanUp();
}
