// What happens to a phone in the middle of a match.

import assert from "node:assert/strict";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { test } from "node:test";

import { UPRIGHT, newTab } from "./support/browser.js";
import { antfront, eventually, startBot, startServer } from "./support/programs.js";

const TICKS_PER_MINUTE = 1800;

/** Stands between the browser and the server. `abandon` silences its connections, as a change of network does. */
async function startRelay(t, serverPort) {
  const pairs = [];
  const relay = createServer((browser) => {
    const server = connect(serverPort, "127.0.0.1");
    pairs.push([browser, server]);
    browser.pipe(server).pipe(browser);
    browser.on("error", () => server.destroy());
    server.on("error", () => browser.destroy());
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  t.after(() => (pairs.flat().forEach((socket) => socket.destroy()), relay.close()));
  const abandon = () => pairs.flat().forEach((socket) => socket.unpipe().resume());
  return { port: relay.address().port, abandon };
}

test("a player is back in the seat, unaided, after each mishap", async (t) => {
  let server = await startServer(t, ["--password", "aphid", "--time-limit", "3600"]);
  const relay = await startRelay(t, server.url.port);
  const tab = await newTab(t, UPRIGHT);
  const link = Object.assign(new URL(server.linkWith("probe&name=Ada")), { port: relay.port });
  await tab.visit(link.href);
  await tab.enter("password field", "aphid");
  const { colony } = await tab.event("joined");
  const bot = startBot(t, server.invite, ["--password", "aphid", "--strategy", "turtle"]);
  await bot.event("joined");

  const serversTick = () => bot.all("status").at(-1)?.tick ?? 0;
  const waitTicks = (ticks, from = serversTick()) => eventually("ticks", () => serversTick() >= from + ticks);
  const checkedTick = async () => (await tab.events("status")).at(-1)?.tick ?? 0;
  /** It has caught up with the server, in its own colony, and its hashes agree. */
  const isBack = async (from = serversTick()) => {
    await tab.until("the page to catch up", async () => (await checkedTick()) > from);
    assert.deepEqual(await tab.events("repaired"), []);
    assert((await tab.events("joined")).every((joined) => joined.colony === colony));
  };

  await t.test("a reload in the lobby", async () => {
    await tab.page.reload();
    await tab.press("Ready");
    await isBack();
  });

  await t.test("a reload in mid-match", async () => {
    await tab.page.reload();
    await tab.event("rejoined");
    await isBack();
  });

  const whileHidden = async (action) => {
    const other = await tab.page.browser().newPage();
    await other.bringToFront();
    await tab.until("the tab to be hidden", () => tab.page.evaluate(() => document.hidden));
    await action();
    await other.close();
    await tab.page.bringToFront();
    await tab.passFrames(2);
  };

  await t.test("a minute in a hidden tab, where it plays on", () =>
    whileHidden(async () => {
      await waitTicks(TICKS_PER_MINUTE);
      await isBack();
    }),
  );

  await t.test("a locked screen, behind which nothing runs and the connection dies", async () => {
    const devtools = await tab.page.createCDPSession();
    await whileHidden(async () => {
      await devtools.send("Page.setWebLifecycleState", { state: "frozen" });
      relay.abandon();
      await waitTicks(TICKS_PER_MINUTE / 4);
      await devtools.send("Page.setWebLifecycleState", { state: "active" });
    });
    await isBack();
  });

  await t.test("a change of network", async () => {
    const rejoins = (await tab.events("rejoined")).length;
    relay.abandon();
    await tab.event("rejoined", rejoins);
    await isBack();
  });

  await t.test("the loss of its graphics", async () => {
    const lose = () => {
      const graphics = document.querySelector("#game").getContext("webgl2");
      // Not at once, or the reload would cut off this script's own answer.
      setTimeout(() => graphics.getExtension("WEBGL_lose_context").loseContext(), 1000);
    };
    let hasReloaded = false;
    tab.page.once("load", () => (hasReloaded = true));
    await tab.page.evaluate(lose);
    await eventually("the page to reload", () => hasReloaded);
    await isBack();
  });

  await t.test("a server that is killed and started again", async () => {
    const rejoins = (await tab.events("rejoined")).length;
    await server.kill();
    await tab.sees("Reconnecting");
    server = await server.restart();
    await tab.event("rejoined", rejoins);
    await isBack();
  });

  await t.test("and its replay holds the whole match", async () => {
    await tab.press("door soldier");
    for (const name of ["Menu", "Resign", "Yes"]) await tab.press(name);
    const { hash } = await server.event("match_ended");
    for (const name of ["Main menu", "Not now", "Replays", "Download"]) await tab.press(name);
    const verified = antfront("verify", await tab.downloaded());
    assert.deepEqual([verified.first_tick, verified.hash], [0, hash]);
  });
});
