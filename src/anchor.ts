export { describeElement } from "./anchor/describe.ts";
export { locateAnchor } from "./anchor/locate.ts";
export type { Anchor } from "./review/anchor.ts";
