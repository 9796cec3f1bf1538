import type { CheckFinding } from "../../check/finding.ts";
import { pageLabel } from "../../check/page-pattern.ts";
import { MapleError } from "../../review/error.ts";
import type { ToolSession } from "../session.ts";
import type { ReplaySettings } from "../view.ts";
import { openSite, type PageRequest } from "./site.ts";

interface BasePage {
  findings: CheckFinding[];
  hint?: string;
  error?: MapleError;
}

/** The same page on the other deployment. One that is served from a folder has the pages in that folder. */
function counterpartOf(url: string, base: URL): string {
  const { pathname, search, hash } = new URL(url);
  const folder = base.pathname.replace(/\/$/, "");
  const isInFolder = `${pathname}/`.startsWith(`${folder}/`);
  return base.origin + (isInFolder ? pathname : folder + pathname) + search + hash;
}

/** Gives a function that checks what another deployment has in the place of a page. */
export async function openBase(session: ToolSession, settings: ReplaySettings, base: URL, branch?: string) {
  const check = await openSite(session, settings, base.origin, branch);
  return async (
    url: string,
    request: Pick<PageRequest, "without" | "untilMs" | "signal" | "progress">,
  ): Promise<BasePage> => {
    const address = counterpartOf(url, base);
    const { findings, error } = await check({ ...request, url: address, takesPictures: false });
    if (!error) return { findings };
    if (error.code === "page_not_found") {
      return { findings: [], hint: `The base has no page at ${pageLabel(address)}, so all of its findings are new.` };
    }
    const problem = `The base could not be compared with, so nothing is left out. ${error.problem}`;
    return { findings: [], error: new MapleError(error.code, { problem, fix: error.fix }) };
  };
}
