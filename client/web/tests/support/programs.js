// Runs the real programs, from the folder that ANTFRONT_PROGRAMS names. Its server must have the feature `page`.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

/** When a test gives up. It is long because it is no measure of speed. */
export const PATIENCE_MS = 240_000;
/** Browsers trust `localhost` as they would HTTPS. They do not trust this name, as they would not a friend's server. */
export const HOST = "ants.test";

const programs = process.env.ANTFRONT_PROGRAMS;
assert(programs, "set ANTFRONT_PROGRAMS, or run scripts/test-page");
const environment = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(ANTFRONT|AGONES)_/.test(name)),
);

/** Waits until `look` finds something. `what` may be a function, to describe how things stood at the end. */
export async function eventually(what, look) {
  for (const start = Date.now(); Date.now() - start < PATIENCE_MS; await sleep(100)) {
    const found = await look();
    if (found) return found;
  }
  assert.fail(`gave up waiting for ${typeof what === "function" ? await what() : what}`);
}

const folders = mkdtempSync(join(tmpdir(), "antfront-"));
process.once("exit", () => rmSync(folders, { recursive: true, force: true }));

export function newFolder() {
  return mkdtempSync(join(folders, "folder-"));
}

/** A server's folder with the key of the corpus, since a player shows each server a different key of their own. */
export function folderOfCorpusServer() {
  const folder = newFolder();
  copyFileSync(new URL("../../../../tests/corpus/0.2.0/saved/key.pem", import.meta.url), join(folder, "key.pem"));
  return folder;
}

class Running {
  events = [];
  log = "";

  constructor(test, name, args, variables = {}) {
    this.child = spawn(join(programs, name), args, { env: { ...environment, ...variables } });
    this.exited = once(this.child, "exit");
    createInterface(this.child.stdout).on("line", (line) => this.events.push(JSON.parse(line)));
    this.child.stderr.on("data", (text) => (this.log += text));
    test.after(() => this.kill());
  }

  all(name) {
    return this.events.filter(({ event }) => event === name);
  }

  /** The first event of that name, or a later one. */
  event(name, index = 0) {
    return eventually(
      () => `the event ${name}, after:\n${this.log}`,
      () => this.all(name)[index],
    );
  }

  async kill() {
    this.child.kill("SIGKILL");
    await this.exited;
  }
}

/** Later flags override earlier ones. Gives the server with its `link` under the name HOST. */
export async function startServer(test, flags = [], data = newFolder()) {
  const server = new Running(test, "antfront-server", [
    "--listen",
    "127.0.0.1:0",
    "--json",
    "--seed",
    "7",
    "--data-dir",
    data,
    ...flags,
  ]);
  const { link, invite } = await server.event("listening");
  const url = new URL(link);
  url.hostname = HOST;
  const linkWith = (query, path = url.pathname) => `${url.origin}${path}?${query}${url.hash}`;
  const restart = () => startServer(test, [...flags, "--listen", `127.0.0.1:${url.port}`], data);
  return Object.assign(server, { invite, nativeLink: link, url, linkWith, restart });
}

/** The flags that give a server HTTPS, with a certificate that no browser trusts. */
export function ownCertificate() {
  const [chain, key] = ["chain.pem", "key.pem"].map((name) => join(newFolder(), name));
  const request = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", `/CN=${HOST}`];
  execFileSync("openssl", [...request, "-out", chain, "-keyout", key], { stdio: "pipe" });
  return ["--tls-cert", chain, "--tls-key", key, "--advertise", HOST];
}

export function startBot(test, invite, flags = []) {
  return new Running(test, "antfront", ["bot", invite, "--json", ...flags], { ANTFRONT_HOME: newFolder() });
}

/** Runs a command of `antfront` that prints one JSON object. */
export function antfront(...args) {
  return JSON.parse(execFileSync(join(programs, "antfront"), [...args, "--json"], { env: environment, stdio: "pipe" }));
}
