import { RECIPE_KEY } from "../../mock/tab-storage.ts";
import { look } from "./look.ts";
import { finishMotion } from "./motion.ts";
import { endPresenting, present } from "./present.ts";
import { awaitContent, pageFacts, textAt, wakeLazyParts } from "./ready.ts";
import { releaseStandIn, standInFor } from "./stand-in.ts";
import { drawnTheme, storeTheme, themeSigns } from "./theme.ts";
import { fateOfAnswers, troubleShown } from "./trouble.ts";

/** What a check may ask of the page, beside what a replay may. */
export const checkInPage = {
  awaitContent,
  drawnTheme,
  endPresenting,
  fateOfAnswers,
  finishMotion,
  look,
  pageFacts,
  present,
  releaseStandIn,
  standInFor,
  storeTheme,
  textAt,
  themeSigns,
  troubleShown,
  wakeLazyParts,
  /** The tab keeps the recipe too, since a redirect may drop it from the address. */
  chooseRecipe(encoded: string | undefined) {
    if (encoded) sessionStorage.setItem(RECIPE_KEY, encoded);
    else sessionStorage.removeItem(RECIPE_KEY);
  },
};
