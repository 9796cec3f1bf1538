import { posix } from "node:path";
import { checkPage, type PageCheck, type PagePlan } from "../../check/check-page.ts";
import type { ThrowPlace } from "../../check/thrown.ts";
import { routeUrlFor } from "../../config/preview.ts";
import { git } from "../../git/run.ts";
import { chooseTarget } from "../../replay/address.ts";
import { withBrowser } from "../../replay/browser.ts";
import { withRenewals } from "../../replay/state.ts";
import { passOnRenewals } from "../login.ts";
import { hasLogin, loginAt } from "../logins/login-at.ts";
import { branchOfCall, type ToolSession } from "../session.ts";
import type { ReplaySettings } from "../view.ts";

export type PageRequest = Pick<
  PagePlan,
  "url" | "steps" | "recipe" | "without" | "takesPictures" | "knownFacets" | "untilMs" | "signal" | "progress"
>;

export interface SitePage extends PageCheck {
  /** Whether it was opened with somebody's login, and so may show what others must not see. */
  wasSignedIn: boolean;
  /** Whether it is on this machine, and not the deployed preview. */
  isLocal: boolean;
}

/** A bundler names a file from the app's folder, the disk's root or a root of its own, so the longest ending wins. */
async function sourceIn(
  root: string | undefined,
  { path, line, column }: ThrowPlace,
  app = ".",
): Promise<string | undefined> {
  const parts = decodeURI(path)
    .split("/")
    .filter((part) => part && part !== "." && part !== "..");
  const endings = parts.map((_, at) => parts.slice(at).join("/"));
  const candidates = endings.flatMap((ending) => [posix.join(app, ending), posix.join(app, "public", ending), ending]);
  if (!root || candidates.length === 0) return undefined;
  const listed = await git(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", ...candidates);
  const found = candidates.find((candidate) => listed?.split("\0").includes(candidate));
  return found && `${found}:${line}:${column}`;
}

/** Checks the pages of one origin, with the login, the header and the named reads that a replay would have there. */
export async function openSite(session: ToolSession, settings: ReplaySettings, origin: string, branch?: string) {
  const { checkout } = session;
  const previewUrl = settings.previewRoute && routeUrlFor(settings.previewRoute, branchOfCall(session, branch));
  const target = chooseTarget(undefined, { baseUrl: origin, previewUrl, trustsComment: false });
  const login = await loginAt(checkout?.folder, target.getsSecrets ? settings.storageStateFile : undefined, target);
  const access = { target, headers: target.getsSecrets ? settings.previewHeaders() : {}, reads: settings.reads() };
  const sourceOf: PagePlan["sourceOf"] = (place, app) => sourceIn(checkout?.root(), place, app);
  let { state } = login;
  let holdsRenewals = !!login.keptFor;

  async function attempt(request: PageRequest): Promise<PageCheck> {
    const plan = { ...request, ...access, sourceOf, state, holdsRenewals };
    const checked = await withBrowser(settings.browserPath, (browser) => checkPage(browser, plan));
    const { finalState, heldRenewal, error } = checked;
    if (finalState && !heldRenewal && error?.code !== "login_wall") {
      if (checkout && login.keptFor) await passOnRenewals(checkout.folder, login.keptFor, state, finalState);
      state = withRenewals(state, state, finalState);
    }
    return checked;
  }

  return async function check(request: PageRequest): Promise<SitePage> {
    let checked = await attempt(request);
    // As in a replay, the page may spend the token of a person's open tab only if it cannot be shown without.
    if (checked.heldRenewal && checked.error) {
      holdsRenewals = false;
      checked = await attempt(request);
    }
    return { ...checked, wasSignedIn: hasLogin(login.state), isLocal: target.local };
  };
}
