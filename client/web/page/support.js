// Whether this browser can run the game.

/** A module whose one function makes a 128-bit vector and counts its bits. */
const USES_SIMD = new Uint8Array([
  ...[0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0], // WebAssembly, version 1
  ...[1, 5, 1, 0x60, 0, 1, 0x7b], // One type: () -> v128
  ...[3, 2, 1, 0], // One function, of that type
  ...[10, 10, 1, 8, 0, 0x41, 0, 0xfd, 0x0f, 0xfd, 0x62, 0x0b], // i32.const 0, i8x16.splat, i8x16.popcnt
]);

/** @returns {string | undefined} What is missing, and what to do about it. */
export function whatIsMissing() {
  if (typeof WebAssembly !== "object") {
    return "This browser has WebAssembly turned off, as Lockdown Mode and other strict security settings do. Allow it for this site, or use another browser.";
  }
  if (!WebAssembly.validate(USES_SIMD)) {
    return "This browser is too old: it lacks WebAssembly's vector instructions. Use Chrome 96, Firefox 114, Safari 16.4 or later.";
  }
  const trial = document.createElement("canvas").getContext("webgl2");
  if (!trial) {
    return "This browser cannot draw the game: WebGL 2 is missing or turned off. Turn on its graphics acceleration, or use another browser.";
  }
  trial.getExtension("WEBGL_lose_context")?.loseContext();
  return undefined;
}
