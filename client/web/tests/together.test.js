// Browsers and native players in one match.

import assert from "node:assert/strict";
import { test } from "node:test";

import { DESKTOP, UPRIGHT, newTab } from "./support/browser.js";
import { antfront, startBot, startServer } from "./support/programs.js";

test("two browsers and a native bot end with one hash, and the page's replay verifies", async (t) => {
  const server = await startServer(t, ["--players", "3", "--time-limit", "60", "--speed", "2"]);
  const [ada, boris] = [await newTab(t, DESKTOP), await newTab(t, UPRIGHT)];
  await ada.visit(server.linkWith("probe&name=Ada"));
  await boris.visit(server.linkWith("probe&ready&name=Борис"));
  assert.equal(await ada.page.evaluate(() => isSecureContext), false);
  await ada.sees("Борис");
  const bot = startBot(t, server.nativeLink);
  await ada.sees("Bot");
  await ada.enter("chat field", "good luck");
  await ada.sees("Ada: good luck");
  await ada.press("Ready");
  for (const tab of [ada, boris]) await tab.press("door soldier");

  const { tick, hash, winner } = await server.event("match_ended");
  for (const player of [ada, boris, bot]) {
    const ended = await player.event("ended");
    assert.deepEqual([ended.tick, ended.hash, ended.winner], [tick, hash, winner]);
  }
  for (const tab of [ada, boris]) {
    assert.deepEqual(await tab.events("repaired"), []);
    const status = await tab.event("status");
    assert.equal(status.transport, "websocket");
    assert.deepEqual(Object.keys(status), Object.keys(await bot.event("status")));
  }

  await boris.page.close();
  await ada.press("Main menu");
  await ada.page.reload();
  await ada.press("Not now");
  await ada.press("Replays");
  await ada.press("Download");
  const replay = await ada.downloaded();
  const verified = antfront("verify", replay);
  assert.deepEqual([verified.ticks, verified.hash, verified.complete], [tick, hash, true]);
});

test("a link with ?watch takes no seat, and sees the match to its end", async (t) => {
  const server = await startServer(t, ["--players", "1", "--bots", "turtle", "--time-limit", "60", "--speed", "10"]);
  const tab = await newTab(t, UPRIGHT);
  await tab.visit(server.linkWith("probe&watch&name=Ada"));
  assert.equal((await tab.event("joined")).colony, null);
  startBot(t, server.invite);
  assert.equal((await tab.event("ended")).hash, (await server.event("match_ended")).hash);
});
