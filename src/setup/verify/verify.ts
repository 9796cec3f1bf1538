import { type Env, urlVariable } from "../../config/variables.ts";
import { MapleError } from "../../review/error.ts";
import { brokenBy, type Finding, type Section } from "../finding.ts";
import { askerFor } from "./fetch.ts";
import { checkAnswer, checkOverlay, checkTags, findOverlay, missingOverlay } from "./page.ts";
import { checkRoute } from "./route.ts";

async function check(url: string, env: Env): Promise<Finding[]> {
  const ask = askerFor(url, env);
  const page = await ask(url, { headers: { accept: "text/html" } });
  const refusal = checkAnswer(page);
  if (refusal) return [refusal];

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
