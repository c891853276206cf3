// The game by touch alone, upright and sideways. Each screen is checked for controls that a finger cannot work.

import assert from "node:assert/strict";
import { test } from "node:test";

import { SIDEWAYS, UPRIGHT, layoutFaults, newTab } from "./support/browser.js";
import { startServer } from "./support/programs.js";

for (const [way, viewport] of Object.entries({ upright: UPRIGHT, sideways: SIDEWAYS })) {
  test(`${way}: link, name, lobby, match, rematch`, async (t) => {
    const server = await startServer(t, ["--players", "1", "--bots", "turtle"]);
    const tab = await newTab(t, viewport);
    await tab.visit(server.linkWith("probe"));
    await tab.pressHtml("#name");
    await tab.page.keyboard.sendCharacter("Zoë");
    await tab.checkLayout("welcome");
    await tab.pressHtml("#go");

    await tab.sees("Zoë");
    await tab.checkLayout("lobby");
    await tab.press("Map");
    await tab.checkLayout("lobby-map");
    await tab.press("Chat");
    await tab.enter("chat field", "hello");
    await tab.sees("Zoë: hello");
    await tab.checkLayout("lobby-chat");
    await tab.press("Ready");

    await tab.press("door soldier");
    await tab.sees("Raid");
    await tab.checkLayout("match");
    await tab.press("Menu");
    await tab.checkLayout("match-menu");
    await tab.press("Resign");
    await tab.checkLayout("resign");
    await tab.press("Yes");
    await tab.sees("Defeat");
    await tab.find("Rematch");
    await tab.checkLayout("results");
    await tab.press("Graphs");
    await tab.checkLayout("graphs");
    await tab.press("Rematch");
    await tab.event("started", 1);
    await tab.find("door soldier");
  });

  test(`${way}: the tutorial`, async (t) => {
    const [server, tab] = [await startServer(t), await newTab(t, viewport)];
    await tab.visit(`${server.url.origin}/?probe&name=Ada`);
    await tab.sees("Play the tutorial");
    await tab.checkLayout("offer");
    await tab.press("Play the tutorial");
    await tab.sees("aphids");
    await tab.checkLayout("tutorial");
    await tab.drag(await tab.find("door worker"), await tab.find("site 3"));
    await tab.sees("Feed");
    await tab.press("feed soldier");
    await tab.sees("Hold a wave");
    await tab.sees("onto the Rival");
    await tab.press("door soldier");
    await tab.sees("to shut it");
    await tab.press("door soldier");
    await tab.sees("Kill the queen");
    await tab.press("door soldier");
    await tab.sees("The queen is dead");
    await tab.checkLayout("tutorial-end");
    await tab.press("Main menu");
    await tab.sees("Skirmish");
  });

  test(`${way}: every other screen`, async (t) => {
    const [server, tab] = [await startServer(t), await newTab(t, viewport)];
    await tab.visit(`${server.url.origin}/?probe&name=Ada`);
    await tab.press("Not now");
    await tab.checkLayout("menu");
    const visit = async (screen, ...names) => {
      for (const name of names) await tab.press(name);
      await tab.checkLayout(screen);
    };
    await visit("join", "Join a game");
    await visit("settings", "Back", "Settings");
    await visit("skirmish", "Done", "Skirmish");
    await visit("skirmish-match", "Start", "door soldier");
    await visit("replays", "Menu", "Resign", "Yes", "Main menu", "Replays");
    await visit("viewer", "Watch");
    await visit("lab", "Menu", "Main menu", "Swarm lab");
  });
}

test("the check of a layout finds each kind of fault", () => {
  const control = (text, x, width) => ({ text, x, y: 100, width, height: 44 });
  const controls = [control("a", 20, 44), control("b", 100, 43), control("c", 200, 44), control("d", 240, 44)];
  assert.deepEqual(layoutFaults(controls, UPRIGHT), ["a is off the screen", "b is 43×44", "c overlaps d"]);
});
