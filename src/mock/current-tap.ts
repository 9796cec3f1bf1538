import type { RequestTap } from "./host.ts";

export const TAP = Symbol.for("maple.tap");

/** The tap is on the global object, because the launcher, the overlay's chunks and the app's bundle share no module. */
export const currentTap = (scope: object = globalThis) => (scope as { [TAP]?: RequestTap })[TAP];

/** Makes a request that the tap does not see, so that it is neither listed nor mocked. */
export const untappedFetch: typeof fetch = (input, init) => (currentTap()?.fetch ?? fetch)(input, init);
