// Replays that were made by the native game, and what earlier releases left in a browser.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { DESKTOP, UPRIGHT, newTab } from "./support/browser.js";
import { antfront, folderOfCorpusServer, startServer } from "./support/programs.js";
import { writeStorage } from "./support/storage.js";

const CORPUS = fileURLToPath(new URL("../../../tests/corpus", import.meta.url));

test("every replay of the corpus has the same hash in the browser", async (t) => {
  const [server, tab] = [await startServer(t), await newTab(t, DESKTOP)];
  await tab.visit(server.linkWith("probe"));
  await tab.page.waitForFunction(() => window.antfront?.verify);
  const verify = (base64) => JSON.parse(window.antfront.verify(Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))));
  for (const release of readdirSync(CORPUS)) {
    const expected = JSON.parse(readFileSync(join(CORPUS, release, "hashes.json")));
    const found = {};
    for (const name of Object.keys(expected)) {
      found[name] = await tab.page.evaluate(verify, readFileSync(join(CORPUS, release, name), "base64"));
    }
    assert(Object.keys(found).length > 0);
    assert.deepEqual(found, expected);
  }
});

test("a browser that 0.2.0 was played in still has its name, its key, its seat and its replays", async (t) => {
  const { expected, ...stored } = JSON.parse(readFileSync(join(CORPUS, "0.2.0", "browser.json")));
  const [server, tab] = [await startServer(t, [], folderOfCorpusServer()), await newTab(t, DESKTOP)];
  await tab.visit(`${server.url.origin}/_/about`);
  await tab.page.evaluate(writeStorage, stored);
  await tab.visit(`${server.url.origin}/?probe`);
  await tab.pressHtml("#go");
  await tab.press("Not now");
  await tab.sees("Rejoin");
  await tab.press("Replays");
  await tab.sees("0:20");
  const oldest = (await tab.look()).items.findLast(({ text }) => text === "Download");
  await tab.pressAt(oldest.x, oldest.y);
  assert.equal(antfront("verify", await tab.downloaded()).hash, expected.hash);
  await tab.page.keyboard.press("Escape");
  await tab.press("Start a match");
  await tab.press("Make the match");
  const { name, key } = await server.event("player_joined");
  assert.deepEqual([name, key], [expected.name, expected.key]);
});

test("a file opens in the viewer, and one that is no replay is refused by name", async (t) => {
  const [server, tab] = [await startServer(t), await newTab(t, DESKTOP)];
  await tab.visit(`${server.url.origin}/?probe&name=Ada`);
  await tab.press("Not now");
  await tab.press("Replays");
  const open = async (file) => {
    const [chooser] = await Promise.all([tab.page.waitForFileChooser(), tab.press("Open a file")]);
    await chooser.accept([join(CORPUS, "0.1.0", file)]);
  };
  await open("rules.toml");
  await tab.sees("rules.toml");
  await open("replays/meadow-queen.antreplay");
  await tab.sees("6:02");
});

test("a link opens its moment on a phone, with no name asked, and gives a clip", async (t) => {
  const bots = ["--players", "0", "--bots", "rusher,pulser", "--time-limit", "180", "--speed", "100"];
  const [server, tab] = [await startServer(t, bots), await newTab(t, UPRIGHT)];
  const { pathname } = new URL((await server.event("match_ended")).replay_link);
  await tab.visit(`${server.url.origin}${pathname}?probe&at=3661`);
  await tab.sees("2:02 / ");
  await tab.press("Menu");
  await tab.press("Share this moment");
  await tab.sees(`${pathname}?at=3661`);
  await tab.checkLayout("sharing");
  await tab.press("Save a clip of 5 s");
  const clip = readFileSync(await tab.downloaded(".gif"));
  assert.equal(clip.toString("latin1", 0, 6), "GIF89a");
  assert(clip.length > 100_000 && clip.length < 10_000_000, `${clip.length} bytes`);

  await tab.page.goto(`${server.url.origin}/_/watch/${"0".repeat(32)}`);
  await tab.page.waitForFunction(() => document.body.innerText.includes("no such replay"));
});
