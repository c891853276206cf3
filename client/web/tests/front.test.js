// A server's front page.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { UPRIGHT, newTab } from "./support/browser.js";
import { newFolder, startBot, startServer } from "./support/programs.js";

const HTML = "<img src=x onerror=f()>";

test("it lists a match to join and then its result, all as text, and starts a private match", async (t) => {
  const file = join(newFolder(), "server.toml");
  writeFileSync(file, `name = "${HTML}"\nwelcome = "<script>f()</script>\\u0007\\nHello"\nlisted = true`);
  const server = await startServer(t, ["--config", file, "--time-limit", "30", "--speed", "10"]);
  startBot(t, server.invite, ["--name", HTML]);
  const [tab, front] = [await newTab(t, UPRIGHT), `${server.url.origin}/?probe`];
  await tab.visit(front);
  await tab.shows(`${HTML}\nmeadow · 1 seat free`);
  assert.equal(await tab.page.title(), HTML);
  assert.equal(await tab.page.$eval("#greeting", ({ innerText }) => innerText), "<script>f()</script>\nHello");
  await tab.checkLayout("front-page");
  await tab.page.type("#name", "Ada");
  await tab.pressHtml("#matches button");
  await tab.press("Ready");
  await tab.event("ended");

  await tab.page.goto("about:blank");
  await tab.visit(front);
  await tab.shows("Recent results");
  assert.equal((await tab.page.$$("img")).length, 1, "only the logo");
  const { replay_link } = await server.event("match_ended");
  assert.equal(await tab.page.$eval("#results a", ({ pathname }) => pathname), new URL(replay_link).pathname);
  await tab.checkLayout("front-page-results");
  await tab.pressHtml("#start");
  await tab.sees("List it on the server's front page");
  const { match } = await server.event("player_joined", 2);
  assert.match(match, /^\w{10}$/);
  assert(!(await tab.page.evaluate(async () => (await fetch("/_/matches")).text())).includes(match));
});
