// One chunk for all that the composer offers beyond words, since each of these is small.
export { Drawing } from "./drawing.tsx";
export { OtherBranch } from "./other-branch.tsx";
export { Outgoing } from "./outgoing.tsx";
export { retarget } from "./retarget.ts";
export { saveFinishedDrawings } from "./save-drawing.ts";
export { StepList } from "./step-list.tsx";
