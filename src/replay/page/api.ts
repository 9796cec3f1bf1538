import { servedBuild } from "./build.ts";
import { scrubLogged } from "./cover.ts";
import { bringIntoView, inspect } from "./inspect.ts";
import { awaitStep, prepareStep } from "./step.ts";
import { stillness } from "./wait.ts";

/** What Node may ask of the page. */
export const inPage = { awaitStep, prepareStep, bringIntoView, inspect, scrubLogged, servedBuild, stillness };
