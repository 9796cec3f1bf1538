const POLL_MS = 40;
/** A page that is waiting for a style sheet draws no frames, so the wait for one has a limit. */
const FRAME_TIMEOUT_MS = 250;

export const nextFrame = () =>
  new Promise((resolve) => {
    requestAnimationFrame(resolve);
    setTimeout(resolve, FRAME_TIMEOUT_MS);
  });

/** What `look` gives once it gives something, or its last answer when the time is up. */
export async function eventually<T>(look: () => T, timeoutMs: number): Promise<T> {
  const deadline = performance.now() + timeoutMs;
  for (;;) {
    const seen = look();
    if (seen || performance.now() > deadline) return seen;
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

/** Waits for a frame in which nothing changes, with fonts loaded and transitions over. False if none came. */
export async function stillness(timeoutMs: number): Promise<boolean> {
  const deadline = performance.now() + timeoutMs;
  let changed = false;
  const observer = new MutationObserver(() => {
    changed = true;
  });
  observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  // An endless animation, such as a spinner, is not waited for.
  const willEnd = ({ playState, effect }: Animation) =>
    playState === "running" && Number.isFinite(effect?.getComputedTiming().endTime);
  do {
    changed = false;
    await nextFrame();
    changed ||= document.fonts.status === "loading" || document.getAnimations().some(willEnd);
  } while (changed && performance.now() < deadline);
  observer.disconnect();
  return !changed;
}
