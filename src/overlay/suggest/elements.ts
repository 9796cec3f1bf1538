// One chunk for a comment's other elements, and the distances to them.
export { addPressed, pickToAdd, widenPart } from "./adding.ts";
export { Distance, followAlt, tellDistance } from "./measuring.tsx";
