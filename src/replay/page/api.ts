import { servedBuild } from "./build.ts";
import { bringIntoView, inspect } from "./inspect.ts";
import { prepareStep } from "./step.ts";
import { stillness } from "./wait.ts";

/** What Node may ask of the page. */
export const inPage = { prepareStep, bringIntoView, inspect, servedBuild, stillness };
