/** A comment waits for its screenshot, so a load that hangs counts as failed. */
const LOAD_TIMEOUT_MS = 5_000;

/** The code for what only some pages have. Undefined if it cannot be loaded. */
export const loadExtras = () =>
  Promise.race([
    import("./extras/extras.ts").catch(() => undefined),
    new Promise<undefined>((giveUp) => setTimeout(giveUp, LOAD_TIMEOUT_MS)),
  ]);
