export type { Anchor } from "../review/anchor.ts";
export { describeElement } from "./describe.ts";
export { locateAnchor } from "./locate.ts";
