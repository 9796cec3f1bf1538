/** Where a page keeps its app's name. A replay reads it too, in a page whose overlay never starts. */
export const DECLARED_APP = Symbol.for("maple.app");

export type DeclaringWindow = Window & { [DECLARED_APP]?: string | undefined };
