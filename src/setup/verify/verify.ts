import { type Env, urlVariable } from "../../config/variables.ts";
import { MapleError } from "../../review/error.ts";
import { broken, brokenBy, type Finding, isBroken, note, type Section } from "../finding.ts";
import { askerFor, isProtected, PASS_PROTECTION } from "./fetch.ts";
import { checkOverlay, checkTags, findOverlay } from "./page.ts";
import { checkRoute } from "./route.ts";

/** If the route works, this is only a note: the page may call `mountMaple`, which cannot be seen from outside. */
function missingOverlay(routeFindings: Finding[]): Finding {
  const report = routeFindings.some(isBroken) ? broken : note;
  const fix = "Add the build plugin, and build with MAPLE_PREVIEW=1.";
  return report("no_overlay", "The page has no script tag for the overlay.", fix);
}

async function check(url: string, env: Env): Promise<Finding[]> {
  const ask = askerFor(url, env);
  const page = await ask(url, { headers: { accept: "text/html" } });
  if (isProtected(page)) {
    const location = page.headers.get("location");
    const answer = location ? `redirects to ${new URL(location, page.url).origin}` : `answers ${page.status}`;
    return [
      broken("preview_protected", `The page ${answer}.`, `${PASS_PROTECTION} If it has moved, give its new address.`),
    ];
  }
  if (page.status !== 200) {
    return [broken("no_page", `The page answers ${page.status}.`, "Give the address of a page.")];
  }

  const tag = findOverlay(page);
  const route = await checkRoute(ask, tag?.route ?? `${page.url.origin}/api/maple`, page.url, tag?.branch);
  const overlay = tag ? await checkOverlay(ask, tag) : missingOverlay(route);
  return [overlay, await checkTags(ask, page), ...route];
}

/** Checks as much of a preview as can be seen without signing in. It stores nothing. */
export async function verifyPreview(previewUrl: string, env: Env): Promise<Section[]> {
  const url = urlVariable({ "The preview's address": previewUrl }, "The preview's address");
  if (!url || new URL(url).password) {
    const fix = "Pass a password as MAPLE_PREVIEW_HEADER='authorization: Basic …'.";
    throw new MapleError("bad_url", { problem: "The preview's address is empty, or holds a password.", fix });
  }
  return [{ subject: new URL(url).origin, findings: await check(previewUrl, env).catch((error) => [brokenBy(error)]) }];
}
