import { readStorage } from "../../capture/storage/read.ts";
import { servedApp } from "./app.ts";
import { bringIntoView } from "./bring-into-view.ts";
import { servedBuild } from "./build.ts";
import { matchConditions } from "./conditions.ts";
import { scrubLogged } from "./cover.ts";
import { inspect } from "./inspect.ts";
import { signInSigns } from "./sign-in.ts";
import { pageParts } from "./sources.ts";
import { stepsInPage } from "./step.ts";
import { suggestionMisses } from "./suggestions.ts";
import { stillness } from "./wait.ts";

/** What Node may ask of the page. */
export const inPage = {
  ...stepsInPage,
  bringIntoView,
  inspect,
  scrubLogged,
  servedApp,
  servedBuild,
  stillness,
  matchConditions,
  pageParts,
  readStorage,
  signInSigns,
  suggestionMisses,
};
