// A browser keeps a page silent until it is touched. The game's sound library does not know that, so its audio
// contexts are noted as it makes them, and resumed on the next gesture.

export function resumeSoundOnGestures() {
  if (typeof AudioContext !== "function") return;
  /** @type {Set<AudioContext>} */
  const contexts = new Set();
  window.AudioContext = class extends AudioContext {
    /** @param {AudioContextOptions} [options] */
    constructor(options) {
      super(options);
      contexts.add(this);
    }
  };
  const resume = () => {
    for (const context of contexts) {
      if (context.state === "closed") contexts.delete(context);
      else if (context.state !== "running") context.resume().catch(() => {});
    }
  };
  for (const gesture of ["pointerup", "touchend", "keydown"]) window.addEventListener(gesture, resume, true);
}
