import { configModule } from "./config-module.ts";
import type { Framework } from "./framework.ts";

/** A folder may have a Storybook beside its app, so this is not among `FRAMEWORKS`, of which only one matches. */
export const storybook: Framework = {
  name: "Storybook",
  dependency: "storybook",
  ...configModule(".storybook/main", { entry: "storybook" }),
};
