// Replays that were made by the native game.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { DESKTOP, newTab } from "./support/browser.js";
import { startServer } from "./support/programs.js";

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
