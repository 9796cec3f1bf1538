import { gitSync } from "../../../git/run.ts";
import { shortAddress } from "../../../replay/open.ts";
import type { Survey } from "../../../replay/survey.ts";
import { pageFilesOf } from "../../../review/page-files.ts";
import { isSignInAddress, pageOf } from "../../../review/sign-in.ts";
import { ROUTE_PATH } from "../../../route/core.ts";
import { broken, brokenBy, type Finding, note, ok } from "../../finding.ts";
import { mapleCommand, type ProjectLayout } from "../../project.ts";
import type { Ask } from "../../verify/fetch.ts";
import { checkOverlay, findOverlay, noPage, type OverlayTag } from "../../verify/page.ts";
import { greetRoute } from "../../verify/route.ts";
import { checkApp, checkSourceFiles } from "./checkout.ts";
import { checkCoverage } from "./coverage.ts";
import { SIGN_IN_CURE } from "./login.ts";

export interface CheckedPage {
  project: ProjectLayout;
  ask: Ask;
  url: URL;
}

/** The overlay's first request, by which the route is known where a script mounts the overlay. */
const FIRST_REQUEST = /^(?<route>[^?]*\/maple)\/comments(\?|$)/;
const DEV_SERVER_REQUEST = /\/@vite\/client|webpack-hmr|hmr-client|\/_next\/static\/development\//;

const firstError = ({ errors: [first] }: Survey) => (first ? ` The page's first error: ${first}` : "");

/** The first address under `folder` that the page's policy refused by such a directive. */
const refusalOf = ({ violations }: Survey, kind: "script-src" | "connect-src", folder: string) =>
  violations.find(({ url, directive }) => directive.startsWith(kind) && url.startsWith(folder));

function checkWall(survey: Survey, asked: URL): Finding | undefined {
  const { url, leftFor, showsSignIn, hasOverlay } = survey;
  if (leftFor) {
    const message = `The page leaves for ${shortAddress(leftFor)}, which Maple does not follow.`;
    return broken("login_wall", message, `If that is a sign-in: ${SIGN_IN_CURE}`);
  }
  const wasLedToSignIn = pageOf(url) !== pageOf(asked.href) && isSignInAddress(url);
  if (isSignInAddress(asked.href) || !(showsSignIn || wasLedToSignIn)) return undefined;
  if (!hasOverlay) return broken("login_wall", "The page shows a sign-in, which has no overlay.", SIGN_IN_CURE);
  return note("login_wall", "The page shows a sign-in, so only that was checked.", SIGN_IN_CURE);
}

function cureForNoScript({ parts, requested }: Survey, project: ProjectLayout): string {
  const { folder, framework } = project.app;
  const review = `\`${mapleCommand(project, "review <address>")}\``;
  if (parts.some(({ nearest }) => nearest)) {
    return `The build plugin ran, but does not write this page's HTML. Add <script src="${ROUTE_PATH}/overlay.js"></script> to it, or use ${review}.`;
  }
  if (project.candidates.length === 0 && !framework) return `Maple has no build plugin for this app. Use ${review}.`;
  if (project.candidates.length === 0 && !framework?.hasPlugin(folder)) {
    return `Add the build plugin with \`${mapleCommand(project, "init")}\`, or use ${review}, which needs none.`;
  }
  if (requested.some((url) => DEV_SERVER_REQUEST.test(url))) {
    return "This dev server runs without the build plugin. Restart it, and check that it is this app's.";
  }
  if (framework?.previewCommand) return `Build a preview with \`${framework.previewCommand}\`.`;
  return "If this is a preview, it was probably built without MAPLE_PREVIEW=1: set that, and build again. If it is a dev server, restart it.";
}

async function checkLoading(survey: Survey, tag: OverlayTag | undefined, page: CheckedPage): Promise<Finding> {
  if (!tag) {
    if (survey.hasOverlay) return ok("overlay", "The overlay loads.");
    return broken("no_overlay", "The page has no script for the overlay.", cureForNoScript(survey, page.project));
  }
  const folder = new URL(".", tag.src).href;
  const refusal = refusalOf(survey, "script-src", folder);
  if (refusal) {
    const message = `The page's Content Security Policy blocks ${shortAddress(refusal.url)}.`;
    const fix = `Allow ${shortAddress(folder)} in script-src. Under 'strict-dynamic', the script needs the page's nonce.`;
    return broken("overlay_blocked", message, fix);
  }
  const failed = survey.failedScripts.find((url) => url.startsWith(folder));
  if (survey.hasOverlay && !failed) return ok("overlay", "The overlay loads.");
  const served = await checkOverlay(page.ask, failed ? { ...tag, src: new URL(failed) } : tag);
  if (served.level !== "ok") return served;
  const message = `The overlay's script is served, but the overlay does not appear.${firstError(survey)}`;
  return broken("overlay_fails", message, "Open the page by hand, and see what the browser's console says.");
}

async function checkItsRoute(survey: Survey, tag: OverlayTag | undefined, ask: Ask): Promise<Finding> {
  const page = new URL(survey.url);
  const asked = survey.requested.map((url) => FIRST_REQUEST.exec(url)?.groups?.route).find(Boolean);
  const route = tag?.route ?? asked ?? page.origin + ROUTE_PATH;
  if (!refusalOf(survey, "connect-src", `${route}/`)) return (await greetRoute(ask, route, page)).finding;
  const message = `The page's Content Security Policy blocks requests to the route at ${shortAddress(route)}.`;
  return broken("route_blocked", message, `Add ${shortAddress(route)}/ to connect-src.`);
}

/** A theme from `node_modules` may draw all that is around a page's Markdown, and then nothing can have a source. */
function allowForMarkdown(coverage: Finding, url: string, tag: OverlayTag | undefined, top: string): Finding {
  if (coverage.level !== "broken" || !tag) return coverage;
  const { isContent } = pageFilesOf({ app: tag.app, url }, []);
  const listing = ["ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", "*.md", "*.mdx"];
  if (
    !gitSync(top, "--no-literal-pathspecs", ...listing)
      ?.split("\0")
      .some(isContent)
  )
    return coverage;
  const fix =
    "This page is written in Markdown, which has no tags, so agents get the line of its words instead. To check the tags, give a page that shows your own components.";
  return note(coverage.code, coverage.message, fix);
}

function checkSources(survey: Survey, tag: OverlayTag | undefined, project: ProjectLayout): Finding[] {
  const { parts, blocked } = survey;
  if (parts.length > 0) {
    return [allowForMarkdown(checkCoverage(parts), survey.url, tag, project.top), ...checkSourceFiles(project, parts)];
  }
  const message = `The page shows nothing, so its sources were not checked.${firstError(survey)}`;
  const fix = blocked[0]
    ? `To change no data, Maple blocked ${blocked[0]}. If that only reads, name it in MAPLE_REPLAY_READS.`
    : "Give the address of a page with something on it.";
  return [note("page_empty", message, fix)];
}

/** A page with neither the script nor a source was made without the plugin, which is all there is to cure for now. */
function withOneCure(findings: Finding[]): Finding[] {
  const has = (wanted: string) => findings.some(({ code }) => code === wanted);
  if (!has("no_overlay") || !has("no_sources")) return findings;
  const fix = "Cure the missing overlay first, which probably has the same cause.";
  return findings.map((finding) => (["no_route", "no_sources"].includes(finding.code) ? { ...finding, fix } : finding));
}

/** What a browser's look at a page says of its overlay, its route, its sources and its app. */
export async function judgeSurvey(survey: Survey, page: CheckedPage): Promise<Finding[]> {
  const { project, ask } = page;
  const wall = checkWall(survey, page.url);
  if (wall?.level === "broken") return [wall];
  if (survey.status >= 400) return [noPage(survey.status)];
  const url = new URL(survey.url);
  const tag = survey.markups.map((text) => findOverlay({ text, url })).find(Boolean);
  const findings = [
    wall,
    survey.isFramed ? ok("frame", `The app is in a frame, so ${shortAddress(survey.url)} was checked.`) : undefined,
    await checkLoading(survey, tag, page).catch(brokenBy),
    await checkItsRoute(survey, tag, ask).catch(brokenBy),
    ...checkSources(survey, tag, project),
    tag && checkApp(project, tag.app),
  ];
  return withOneCure(findings.filter((finding) => finding !== undefined));
}
