// Prints a corpus's `browser.json`: what a browser keeps after one whole match and a part of another.

import { DESKTOP, newTab } from "./support/browser.js";
import { folderOfCorpusServer, startServer } from "./support/programs.js";
import { readStorage } from "./support/storage.js";

const cleanUps = [];
const run = { after: (cleanUp) => cleanUps.unshift(cleanUp) };
try {
  const server = await startServer(
    run,
    ["--players", "1", "--bots", "turtle", "--time-limit", "20"],
    folderOfCorpusServer(),
  );
  const tab = await newTab(run, DESKTOP);
  await tab.visit(server.linkWith("probe&ready&name=Zoë"));
  const { hash } = await tab.event("ended");
  await tab.press("Rematch");
  await server.event("match_started", 1);
  await tab.sees("door soldier");
  await tab.visit(`${server.url.origin}/_/about`);
  const { key } = await server.event("player_joined");
  console.log(
    JSON.stringify({ expected: { name: "Zoë", key, hash }, ...(await tab.page.evaluate(readStorage)) }, null, 2),
  );
} finally {
  for (const cleanUp of cleanUps) await cleanUp();
}
