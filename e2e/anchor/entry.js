export { watchFields } from "../../src/anchor/field-memory.ts";
export { followRegion, locateRegion } from "../../src/anchor/follow-region.ts";
export { forgetWords } from "../../src/anchor/forget-words.ts";
export * from "../../src/anchor/index.ts";
export { DOUBTFUL_BELOW } from "../../src/anchor/locate.ts";
export * from "../../src/anchor/locate-range.ts";
export * from "../../src/anchor/region.ts";
export * from "../../src/anchor/selection.ts";
export { hash } from "../../src/anchor/tokens.ts";
