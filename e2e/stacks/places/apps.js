import { antd } from "./cases/antd.js";
import { mui } from "./cases/mui.js";
import { next } from "./cases/next.js";
import { radix } from "./cases/radix.js";
import { svelte } from "./cases/svelte.js";
import { vue } from "./cases/vue.js";

/**
 * Each app is `fixtures/places-<name>`, served by its `tool`, and running once `ready` shows.
 *
 * The cases are model-labelled, with the line that a developer would want for the comment. A case has:
 * - `comment`: what the reviewer writes, which also names the case.
 * - `path` and `steps`, if any: the page to open, and what to `click` or `fill` there first.
 * - `target`: a Playwright selector. It is clicked in the middle, or `at` this far from its top left corner.
 * - `field`, `file` and `snippet`: where in the answer to look, and the text at which the right line starts.
 * - `knownMiss`, if any: the modes in which Maple is known to get it wrong.
 */
export const APPS = [mui, radix, antd, vue, svelte, next];

export const MODES = ["development", "preview"];
