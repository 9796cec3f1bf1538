import type { CheckFinding } from "../../check/finding.ts";
import { pageLabel } from "../../check/page-pattern.ts";
import { newSince } from "../../check/recognise.ts";
import { MapleError } from "../../review/error.ts";
import type { ToolSession } from "../session.ts";
import type { ReplaySettings } from "../view.ts";
import { openSite, type PageRequest, type SitePage } from "./site.ts";

export interface Compared {
  fresh: CheckFinding[];
  hints: string[];
  error?: MapleError;
}

/** The same page on the other deployment. One that is served from a folder has the pages in that folder. */
function counterpartOf(url: string, base: URL): string {
  const { pathname, search, hash } = new URL(url);
  const folder = base.pathname.replace(/\/$/, "");
  const isInFolder = `${pathname}/`.startsWith(`${folder}/`);
  return base.origin + (isInFolder ? pathname : folder + pathname) + search + hash;
}

/** Gives a function that checks a page on another deployment too, and leaves out what that has. */
export async function compareWith(session: ToolSession, settings: ReplaySettings, base: URL, branch?: string) {
  const check = await openSite(session, settings, base.origin, branch);
  return async (
    { url, findings }: SitePage,
    request: Pick<PageRequest, "untilMs" | "signal" | "progress">,
  ): Promise<Compared> => {
    if (findings.length === 0) return { fresh: [], hints: [] };
    const address = counterpartOf(url, base);
    const { findings: earlier, error } = await check({ ...request, url: address, takesPictures: false });
    if (!error) return { fresh: newSince(findings, earlier), hints: [] };
    if (error.code === "page_not_found") {
      return {
        fresh: findings,
        hints: [`The base has no page at ${pageLabel(address)}, so all of its findings are new.`],
      };
    }
    const problem = `The base could not be compared with, so nothing is left out. ${error.problem}`;
    return { fresh: findings, hints: [], error: new MapleError(error.code, { problem, fix: error.fix }) };
  };
}
