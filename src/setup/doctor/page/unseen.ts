import type { MapleError } from "../../../review/error.ts";
import { ROUTE_PATH } from "../../../route/core.ts";
import { type Finding, note } from "../../finding.ts";
import { checkAnswer, checkOverlay, findOverlay, missingOverlay } from "../../verify/page.ts";
import { greetRoute } from "../../verify/route.ts";
import { checkApp } from "./checkout.ts";
import type { CheckedPage } from "./seen.ts";

/** As much as a page's markup says, and what it cannot. */
export async function checkWithoutBrowser(why: MapleError, { project, ask, url }: CheckedPage): Promise<Finding[]> {
  const message = `${why.problem} Not checked: whether the overlay starts, and how much of the page has a source.`;
  const unchecked = note("no_browser", message, why.fix);
  const page = await ask(url, { headers: { accept: "text/html" } });
  const refusal = checkAnswer(page);
  if (refusal) return [refusal, unchecked];
  const tag = findOverlay(page);
  const { finding: route } = await greetRoute(ask, tag?.route ?? page.url.origin + ROUTE_PATH, page.url);
  if (!tag) return [missingOverlay([route]), route, unchecked];
  return [await checkOverlay(ask, tag), route, checkApp(project, tag.app), unchecked];
}
