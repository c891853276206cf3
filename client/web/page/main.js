// From a tapped link to a running game.

import { download, downloadReplay } from "./download.js";
import { showFrontPage } from "./front.js";
import init, * as game from "./game.js";
import { crashed, watchForMishaps } from "./mishaps.js";
import { loadReplays } from "./replays.js";
import { claimInput } from "./screen.js";
import { antfront } from "./scripting.js";
import { resumeSoundOnGestures } from "./sound.js";
import { whatIsMissing } from "./support.js";
import { lastName, link, settledName, settledPassword } from "./visit.js";
import { askName, showDownloaded, showFailure, showStatus } from "./welcome.js";

async function load() {
  showDownloaded(0);
  try {
    const { memory } = await init({ module_or_path: download(showDownloaded) });
    showStatus("The ants are ready.");
    Object.assign(antfront, { memoryBytes: () => memory.buffer.byteLength });
    if (link.probe) Object.assign(antfront, { verify: game.verify, melee: game.melee });
  } catch (error) {
    if (error instanceof WebAssembly.CompileError)
      showFailure("This browser cannot run the game. Update it, or use another.", String(error));
    else if (error instanceof RangeError) crashed(String(error));
    else showFailure("The game did not download. Check the connection, and reload.", String(error));
    throw error;
  }
}

async function loadLinkedReplay() {
  try {
    return link.replayKey === undefined ? undefined : await downloadReplay(link.replayKey);
  } catch (error) {
    showFailure("This match cannot be shown.", error instanceof Error ? error.message : String(error));
    throw error;
  }
}

/** @returns {ReturnType<typeof askName>} */
async function findPlayer() {
  // Nobody needs a name to watch a replay.
  const name = settledName() ?? (link.replayKey === undefined ? undefined : "");
  if (name !== undefined) return { name, join: link.invited };
  if (!link.invited) showFrontPage();
  return askName(link, lastName());
}

async function play() {
  watchForMishaps();
  resumeSoundOnGestures();
  claimInput();
  const [{ name, join, chosen }, replay] = await Promise.all([findPlayer(), loadLinkedReplay(), load(), loadReplays()]);
  showStatus("Digging the nest…");
  // Starting holds the thread for a moment, so the words above are drawn first.
  await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
  game.start(name, settledPassword(), chosen ?? (link.invited ? location.href : undefined), join, replay, link.probe);
}

const missing = whatIsMissing();
if (missing) showFailure(missing);
else play().catch((error) => crashed(String(error)));
