// Plays one match in Chromium, and prints its events as `antfront bot --json` does. For the scripts that set up a
// network round a server. Usage: node play.js LINK

import { UPRIGHT, newTab } from "./support/browser.js";

const cleanUps = [];
try {
  const [tab, link] = [await newTab({ after: (cleanUp) => cleanUps.push(cleanUp) }, UPRIGHT), new URL(process.argv[2])];
  link.search = "ready&name=Chromium";
  await tab.visit(link.href);
  let printed = 0;
  await tab.until("the end of the match", async () => {
    const events = await tab.page.evaluate(() => window.antfront?.events ?? []);
    while (printed < events.length) console.log(JSON.stringify(events[printed++]));
    return events.some(({ event }) => event === "ended");
  });
} finally {
  for (const cleanUp of cleanUps) await cleanUp();
}
