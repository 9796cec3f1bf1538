import type { BranchConfig } from "../../git/branch-config.ts";

/** `git config branch.<name>.mapleReview <other>` settles whose review a branch has. Git keeps it through a rename. */
export const CHOICE_KEY = "mapleReview";
/** Maple's own note that a branch got a comment while that was unsettled. */
export const UNSETTLED_KEY = "mapleUnsettled";

export const choiceIn = (config: BranchConfig | undefined) => config?.[CHOICE_KEY.toLowerCase()];
export const isMarkedUnsettled = (config: BranchConfig | undefined) => !!config?.[UNSETTLED_KEY.toLowerCase()];
export const hasChoices = (configText: string) => /maplereview/i.test(configText);
