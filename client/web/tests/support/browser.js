// A real browser, worked as a player would: it reads the screen through `?probe`, and taps, clicks and types.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";

import puppeteer from "puppeteer-core";

import { PATIENCE_MS, eventually, newFolder } from "./programs.js";

export const UPRIGHT = { width: 390, height: 844, hasTouch: true, isMobile: true };
export const SIDEWAYS = { width: 844, height: 390, hasTouch: true, isMobile: true, isLandscape: true };
/** The smallest with a desktop's layout, since every pixel is drawn in software. */
export const DESKTOP = { width: 960, height: 540 };

const FINGERTIP = 44;
const isFirefox = process.env.ANTFRONT_BROWSER === "firefox";

const CHROMIUM = {
  args: [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-component-update",
    "--no-proxy-server",
    "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE 192.0.2.1",
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
  ],
  // A player's browser does slow down a hidden tab.
  ignoreDefaultArgs: [
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
  ],
};
/** Its WebGL needs a display. */
const FIREFOX = {
  browser: "firefox",
  headless: false,
  extraPrefsFirefox: {
    "network.dns.forceResolve": "127.0.0.1",
    "dom.security.https_first": false,
    "webgl.force-enabled": true,
  },
};

/** A browser of its own, with nothing stored. When the test ends, the page must have logged no error. */
export async function newTab(test, viewport, moreArgs = []) {
  const program = isFirefox ? "firefox-esr || command -v firefox" : "chromium || command -v google-chrome";
  const executablePath = execSync(`command -v ${program}`, { encoding: "utf8" }).trim();
  const downloads = newFolder();
  // Puppeteer's own option for this reaches only Chromium.
  const extraPrefsFirefox = {
    ...FIREFOX.extraPrefsFirefox,
    "browser.download.folderList": 2,
    "browser.download.dir": downloads,
  };
  const options = isFirefox
    ? { ...FIREFOX, extraPrefsFirefox }
    : { ...CHROMIUM, args: [...CHROMIUM.args, ...moreArgs] };
  const downloadBehavior = { policy: "allow", downloadPath: downloads };
  const browser = await puppeteer.launch({
    ...options,
    executablePath,
    downloadBehavior,
    defaultViewport: viewport,
    protocolTimeout: PATIENCE_MS,
  });
  const tab = new Tab(await browser.newPage(), viewport, downloads);
  test.after(async () => {
    await browser.close();
    assert.deepEqual(tab.complaints, []);
  });
  return tab;
}

export class Tab {
  /** Errors, breaches of the page's security policy, and requests to anywhere else. */
  complaints = [];

  constructor(page, viewport, downloads) {
    Object.assign(this, { page, viewport, downloads });
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => this.complaints.push(String(error)));
    page.on(
      "console",
      (message) => /Content.Security.Policy|panicked/i.test(message.text()) && this.complaints.push(message.text()),
    );
    page.on("request", (request) => {
      if (new URL(request.url()).origin !== this.origin) this.complaints.push(`a request for ${request.url()}`);
    });
  }

  async visit(link) {
    this.origin = new URL(link).origin;
    await this.page.goto(link);
  }

  async events(name) {
    const events = await this.page.evaluate(() => window.antfront?.events ?? []);
    return events.filter(({ event }) => event === name);
  }

  event(name, index = 0) {
    return this.until(`the event ${name}`, async () => (await this.events(name))[index]);
  }

  async look() {
    return (await this.page.evaluate(() => window.antfront?.probe)) ?? { frame: 0, items: [] };
  }

  until(what, look) {
    const describe = async () => {
      const html = await this.page.evaluate(() => document.body.innerText);
      return `${what}. The page shows: ${html} ${(await this.look()).items.map(({ text }) => text).join(" | ")}`;
    };
    return eventually(describe, () => (assert.deepEqual(this.complaints, []), look()));
  }

  async has(words) {
    return (await this.look()).items.some(({ text }) => text.includes(words));
  }

  sees(words) {
    return this.until(`“${words}”`, () => this.has(words));
  }

  /** In the page's own HTML. */
  shows(words) {
    return this.until(`“${words}”`, () =>
      this.page.evaluate((words) => document.body.innerText.includes(words), words),
    );
  }

  noLongerSees(words) {
    return this.until(`“${words}” to go`, async () => !(await this.has(words)));
  }

  async passFrames(count) {
    const { frame } = await this.look();
    await this.until("frames", async () => (await this.look()).frame >= frame + count);
  }

  /** Where a control or a text is, once it has stood still for a frame. */
  find(name) {
    let last;
    return this.until(`“${name}”`, async () => {
      const { frame, items } = await this.look();
      const named = items.filter(({ text }) => text === name);
      const item = named.find(({ width }) => width) ?? named[0];
      const isSteady = item && last?.item?.x === item.x && last.item.y === item.y;
      if (isSteady && frame > last.frame) return item;
      if (!isSteady) last = { frame, item };
    });
  }

  /** With a finger on a phone, and otherwise with the mouse. */
  async press(name) {
    const { x, y } = await this.find(name);
    await this.pressAt(x, y);
    await this.passFrames(2);
  }

  async pressAt(x, y) {
    await (this.viewport.hasTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
  }

  /** Presses an element of the page itself. */
  async pressHtml(selector) {
    const element = await this.page.waitForSelector(selector, { visible: true });
    if (!(await element.isIntersectingViewport())) await element.scrollIntoView();
    const { x, y } = await element.clickablePoint();
    await this.pressAt(x, y);
  }

  async drag(from, to) {
    const finger = await this.page.touchscreen.touchStart(from.x, from.y);
    for (const share of [0.3, 0.7, 1])
      await finger.move(from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share);
    await finger.end();
    await this.passFrames(2);
  }

  /** Types into one of the game's fields, as a soft keyboard would, and presses its Go key. */
  async enter(field, text) {
    await this.pressHtml(`input[aria-label="${field}"]`);
    for (const letter of text) await this.page.keyboard.sendCharacter(letter);
    await this.page.keyboard.press("Enter");
  }

  /** The path of the one file that has been downloaded. */
  async downloaded(ending = ".antreplay") {
    const name = await this.until("a download", () =>
      readdirSync(this.downloads).find((name) => name.endsWith(ending)),
    );
    return join(this.downloads, name);
  }

  /** Every control can take a fingertip, is whole on the screen, and covers no other. */
  async checkLayout(screen) {
    if ((await this.look()).frame > 0) await this.passFrames(3);
    if (process.env.ANTFRONT_PICTURES) {
      const { width, height } = this.viewport;
      await this.page.screenshot({ path: join(process.env.ANTFRONT_PICTURES, `${width}x${height}-${screen}.png`) });
    }
    const inHtml = await this.page.$$eval("#form input, #form button, #failure button", (elements) =>
      elements.map((element) => {
        const { x, y, width, height } = element.getBoundingClientRect();
        return { text: element.id, x: x + width / 2, y: y + height / 2, width, height };
      }),
    );
    const controls = [...inHtml, ...(await this.look()).items].filter(({ width }) => width);
    assert(controls.length > 0, `${screen} has no controls`);
    assert.deepEqual(layoutFaults(controls, this.viewport), [], screen);
  }
}

/** Places are rounded to whole pixels, so one is allowed for. */
export function layoutFaults(controls, screen) {
  const faults = [];
  controls.forEach(({ text, x, y, width, height }, index) => {
    if (Math.min(width, height) < FINGERTIP) faults.push(`${text} is ${width}×${height}`);
    const margins = [x - width / 2, y - height / 2, screen.width - x - width / 2, screen.height - y - height / 2];
    if (Math.min(...margins) < -1) faults.push(`${text} is off the screen`);
    for (const other of controls.slice(index + 1)) {
      const overlaps = [
        (width + other.width) / 2 - Math.abs(x - other.x),
        (height + other.height) / 2 - Math.abs(y - other.y),
      ];
      if (Math.min(...overlaps) > 1) faults.push(`${text} overlaps ${other.text}`);
    }
  });
  return faults;
}
