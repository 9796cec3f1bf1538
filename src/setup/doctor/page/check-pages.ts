import { resolve } from "node:path";
import { loginAt } from "../../../agent/logins/login-at.ts";
import { previewHeader } from "../../../config/preview.ts";
import { replayReads } from "../../../config/replay-reads.ts";
import { type Env, variable } from "../../../config/variables.ts";
import { closeBrowser, withBrowser } from "../../../replay/browser.ts";
import { shortAddress } from "../../../replay/open.ts";
import { secretsOf } from "../../../replay/state.ts";
import { surveyPage } from "../../../replay/survey.ts";
import { withoutSecrets } from "../../../replay/without-secrets.ts";
import { isMapleError, type MapleError } from "../../../review/error.ts";
import { isLoopbackHost, keepsSecrets } from "../../../review/hosts.ts";
import { pageOf } from "../../../review/sign-in.ts";
import { broken, brokenBy, type Finding, note, type Section } from "../../finding.ts";
import { mapleCommand, type ProjectLayout } from "../../project.ts";
import { askerFor } from "../../verify/fetch.ts";
import { cookieHeader, SIGN_IN_CURE } from "./login.ts";
import { judgeSurvey } from "./seen.ts";
import { checkWithoutBrowser } from "./unseen.ts";

const NO_BROWSER = ["no_browser", "browser_failed", "no_playwright"];

/** A replay's errors give cures in the terms of an agent's tools. */
const CURES: Record<string, string> = {
  page_down: "Start the dev server or deploy the preview, and give the address that it prints.",
  login_wall: `${SIGN_IN_CURE} If the page has moved, give its new address.`,
  page_is_action: "Give another page. If this one only reads, name it in MAPLE_REPLAY_READS.",
};

function cureFor({ code, problem, fix }: MapleError): string {
  if (problem.includes("ERR_CERT")) return "The browser does not trust its certificate. Trust it, or serve over http.";
  return CURES[code] ?? fix;
}

async function checkPage(project: ProjectLayout, env: Env, url: URL): Promise<Finding[]> {
  const target = { origin: url.origin, getsSecrets: keepsSecrets(url), local: isLoopbackHost(url.hostname) };
  const allowed = target.getsSecrets ? env : {};
  const file = variable(allowed, "MAPLE_STORAGE_STATE");
  const { state, keptFor } = await loginAt(project.app.folder, file && resolve(file), target);
  const login = { state, holdsRenewals: !!keptFor };
  const ask = askerFor(url.href, allowed, cookieHeader(login.state));
  const plan = { url: url.href, target, headers: previewHeader(allowed), reads: replayReads(env), ...login };
  const { inValue } = withoutSecrets(secretsOf(login.state), { context: url.href, anchor: undefined });
  try {
    const survey = await withBrowser(variable(env, "MAPLE_BROWSER"), (browser) => surveyPage(browser, plan));
    return inValue(await judgeSurvey(survey, { project, ask, url }));
  } catch (error) {
    if (!isMapleError(error)) throw error;
    if (NO_BROWSER.includes(error.code)) return checkWithoutBrowser(error, { project, ask, url });
    return inValue([broken(error.code, error.problem, cureFor(error))]);
  }
}

/** The query is left out, since it may hold a token. Pages that differ only there are numbered. */
function subjectOf(url: URL, all: readonly URL[]): string {
  const nameOf = ({ origin, href }: URL) => shortAddress(origin + pageOf(href));
  const isAlike = all.some((other) => other !== url && nameOf(other) === nameOf(url));
  return `Page${isAlike ? ` ${all.indexOf(url) + 1}` : ""}: ${nameOf(url)}`;
}

/** Looks at each page in a browser. It clicks nothing and stores nothing. */
export async function checkPages(project: ProjectLayout, env: Env, urls: readonly URL[]): Promise<Section[]> {
  if (urls.length === 0) {
    const message = "No page was checked, so it is not known whether the overlay loads and elements have a source.";
    const fix = `Start the dev server, and run \`${mapleCommand(project, "doctor <its address>")}\`.`;
    return [{ subject: "Page", findings: [note("page_not_checked", message, fix)] }];
  }
  const sections: Section[] = [];
  try {
    for (const url of urls) {
      const findings = await checkPage(project, env, url).catch((error) => [brokenBy(error)]);
      sections.push({ subject: subjectOf(url, urls), findings });
    }
  } finally {
    await closeBrowser();
  }
  return sections;
}
