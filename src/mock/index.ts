export type { MockState, Recipe } from "../review/recipe.ts";
export { activeMock } from "./active.ts";
export { installMock, type MockOptions } from "./install.ts";
