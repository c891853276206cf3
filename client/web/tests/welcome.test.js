// Before the game starts: the download, and visitors for whom it cannot.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";

import { DESKTOP, UPRIGHT, newTab } from "./support/browser.js";
import { startServer } from "./support/programs.js";

test("the name is asked while the game downloads, and a second visit downloads almost nothing", async (t) => {
  const [server, tab] = [await startServer(t), await newTab(t, UPRIGHT)];
  const downloadedBytes = () =>
    tab.page.evaluate(() => performance.getEntries().reduce((sum, { transferSize }) => sum + (transferSize ?? 0), 0));
  await tab.page.emulateNetworkConditions({ download: 100_000, upload: 100_000, latency: 0 });
  await tab.visit(server.linkWith("probe"));
  await tab.page.waitForFunction(() => document.querySelector("progress").value > 0);
  await tab.page.type("#name", "Ada");
  await tab.pressHtml("#go");
  assert((await tab.page.$eval("progress", (bar) => bar.position)) < 1);
  await tab.page.emulateNetworkConditions(null);
  await tab.sees("Ada");
  const first = await downloadedBytes();

  await tab.page.goto("about:blank");
  await tab.visit(server.linkWith("probe"));
  await tab.shows("The ants are ready");
  assert.equal(await tab.page.$eval("#name", (input) => input.value), "Ada");
  const second = await downloadedBytes();
  assert(first > 1_000_000 && second < 5000, `${first} bytes, and then ${second}`);
});

test("a browser that cannot run the game is told why", async (t) => {
  const server = await startServer(t);
  const withoutWebGl = await newTab(t, DESKTOP, ["--disable-webgl2"]);
  await withoutWebGl.visit(server.linkWith(""));
  await withoutWebGl.shows("WebGL 2 is missing");

  const locked = await newTab(t, DESKTOP);
  await locked.page.evaluateOnNewDocument(() => delete window.WebAssembly);
  await locked.visit(server.linkWith(""));
  await locked.shows("WebAssembly turned off");
});

test("a name that is HTML stays text", async (t) => {
  const [server, tab] = [await startServer(t), await newTab(t, UPRIGHT)];
  const name = "<img src=x onerror=f()>";
  await tab.visit(server.linkWith(`probe&name=${encodeURIComponent(name)}`));
  await tab.sees(name);
  await tab.page.goto("about:blank");
  await tab.visit(server.linkWith("probe", `/${encodeURIComponent(name)}`));
  await tab.shows("You are invited to a match.");
  assert.equal(await tab.page.$eval("#name", (input) => input.value), name);
  assert.equal((await tab.page.$$("img")).length, 1, "only the logo");
});

test("a link with another server's fingerprint is refused", async (t) => {
  const [server, other, tab] = [await startServer(t), await startServer(t), await newTab(t, UPRIGHT)];
  await tab.visit(`${server.url.origin}/?probe&name=Ada${other.url.hash}`);
  await tab.sees("does not match");
  assert.deepEqual(await tab.events("joined"), []);
});

test("another site's page cannot open the game's socket", async (t) => {
  const [server, tab] = [await startServer(t), await newTab(t, DESKTOP)];
  const site = createServer((_, response) => response.end("another site"));
  await once(site.listen(0, "127.0.0.1"), "listening");
  t.after(() => site.close());
  const opens = (url) =>
    new Promise((resolve) =>
      Object.assign(new WebSocket(url), { onopen: () => resolve(true), onerror: () => resolve(false) }),
    );
  const socket = `ws://${server.url.host}/_/play`;

  await tab.visit(`http://other.test:${site.address().port}/`);
  assert.equal(await tab.page.evaluate(opens, socket), false);
  await tab.visit(server.linkWith(""));
  assert.equal(await tab.page.evaluate(opens, socket), true);
});
