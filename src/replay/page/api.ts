import { readStorage } from "../../capture/storage/read.ts";
import { servedBuild } from "./build.ts";
import { matchConditions } from "./conditions.ts";
import { bringIntoView, inspect } from "./inspect.ts";
import { signInSigns } from "./sign-in.ts";
import { awaitStep, prepareStep } from "./step.ts";
import { stillness } from "./wait.ts";

/** What Node may ask of the page. */
export const inPage = {
  awaitStep,
  prepareStep,
  bringIntoView,
  inspect,
  servedBuild,
  stillness,
  matchConditions,
  readStorage,
  signInSigns,
};
