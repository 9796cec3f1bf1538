/** Registers a clean-up. A script tag is never unmounted, so the build of `overlay.js` leaves these calls out. */
export function onUnmount(signal: AbortSignal | undefined, cleanUp: () => void): void {
  signal?.addEventListener("abort", cleanUp);
}
