import { mkdir, writeFile } from "node:fs/promises";
import { dirname, relative, resolve, sep } from "node:path";
import { keepForDismissal, openChecksFolder, savePictures } from "../../agent/check/kept.ts";
import { updatePins } from "../../agent/check/pins.ts";
import { reportOf } from "../../agent/check/report.ts";
import { type CheckRun, runCheck } from "../../agent/check/run.ts";
import { withoutPagesWords } from "../../agent/check/wordless.ts";
import { branchOfCall } from "../../agent/session.ts";
import { scrubUrl } from "../../capture/scrub.ts";
import { isFault } from "../../check/finding.ts";
import { asCallerMaySee } from "../../project/as-caller.ts";
import { type OpenProject, openProject } from "../../project/open-project.ts";
import { pageAddress } from "../../proxy/target.ts";
import { closeBrowser } from "../../replay/browser.ts";
import { isMapleError, MapleError, messageOf } from "../../review/error.ts";
import { printHints, printJson } from "../output.ts";
import { addressesToCheck } from "./addresses.ts";
import { dismiss } from "./dismiss.ts";
import { showProgress } from "./progress.ts";
import { sarifOf } from "./sarif.ts";
import { type CheckReport, checkView } from "./view.ts";

interface Options {
  crawl?: number;
  base?: string;
  without?: string[];
  comment?: boolean;
  branch?: string;
  dismiss?: string[];
  out?: string;
  sarif?: string;
  json?: boolean;
}

const EXIT_FAULT = 1;
const EXIT_NOT_CHECKED = 2;

/** A replay's errors give cures in the terms of an agent's tools. */
const CURES: Record<string, string> = {
  page_down: "Start the dev server or deploy the preview, and give the address that it prints.",
  login_wall:
    "Set or renew MAPLE_STORAGE_STATE (the app's own sign-in) or MAPLE_PREVIEW_HEADER (a host's protection). Both go only to this machine and, over https, to MAPLE_URL's origin. If the page has moved, give its new address.",
  page_is_action: "Give another page. If this one only reads, name it in MAPLE_REPLAY_READS.",
  data_blocked: "If the page only reads with that, name it in MAPLE_REPLAY_READS.",
  part_blocked:
    "If the page only reads with that, name it in MAPLE_REPLAY_READS. To check the page without it, give its path to --without.",
  part_refused:
    "Set or renew MAPLE_STORAGE_STATE, with a login that may read that. To check the page without it, give its path to --without.",
};

function unwritable(path: string) {
  return (cause: unknown): never => {
    throw new MapleError("unwritable", {
      problem: `${path} cannot be written (${messageOf(cause)}).`,
      fix: "Give another path.",
      cause,
    });
  };
}

async function checkAll(
  project: OpenProject,
  given: string[],
  { crawl = 0, base, without = [], branch }: Options,
): Promise<CheckRun> {
  const urls = addressesToCheck(given, process.cwd());
  const progress = showProgress();
  try {
    const request = {
      urls,
      crawl,
      without,
      base: base === undefined ? undefined : pageAddress(base),
      branch,
      progress: progress.say,
    };
    return await runCheck(project, project.replay, request);
  } finally {
    progress.end();
    await closeBrowser();
  }
}

/** The findings are printed even if they cannot be posted. */
async function post(project: OpenProject, run: CheckRun, branch: string | undefined) {
  try {
    const { hints, ...pins } = await updatePins(project, branchOfCall(project, branch), run);
    run.hints.push(...hints);
    return pins;
  } catch (error) {
    if (!isMapleError(error)) throw error;
    run.errors.push({
      error: new MapleError(error.code, {
        problem: `The pins were not brought up to date. ${error.problem}`,
        fix: error.fix,
      }),
    });
    return undefined;
  }
}

async function writeSarif(
  file: string,
  { checkout }: OpenProject,
  { reported, pages }: CheckRun,
  { errors }: CheckReport,
) {
  // The file is uploaded, and what one person's login shows is not for everybody who can read it there.
  const wasSignedIn = pages.some((page) => page.wasSignedIn);
  const findings = reported.map((finding) => reportOf(wasSignedIn ? withoutPagesWords(finding) : finding));
  const manifest = relative(checkout.root() ?? checkout.folder, resolve(checkout.folder, "package.json")).replaceAll(
    sep,
    "/",
  );
  const log = sarifOf(
    findings,
    errors.map(({ message }) => message),
    manifest,
  );
  await writeFile(file, `${JSON.stringify(log, null, 2)}\n`).catch(unwritable(file));
}

async function checkAndReport(given: string[], options: Options): Promise<void> {
  const project = asCallerMaySee(await openProject(process.cwd(), process.env));
  if (options.dismiss) return dismiss(project.checkout, options.dismiss, options.json);
  const { out, sarif } = options;
  // A path that cannot be written should not cost a whole check first.
  for (const folder of [out, sarif && dirname(sarif)])
    if (folder) await mkdir(folder, { recursive: true }).catch(unwritable(folder));

  const run = await checkAll(project, given, options);
  const { found, reported, dismissed, pages } = run;
  const kept = reported.length > 0 ? await openChecksFolder(project.checkout) : "";
  await keepForDismissal(kept, reported);
  const pictures = kept ? await savePictures(resolve(out ?? kept), reported).catch(unwritable(out ?? kept)) : undefined;
  const pins = options.comment ? await post(project, run, options.branch) : undefined;
  const report: CheckReport = {
    findings: reported.map((finding) => reportOf(finding, pictures?.get(finding.id))),
    pages: pages.map(({ url, hasData = false, wasSignedIn, unseen }) => ({
      url: scrubUrl(url),
      hasData,
      signedIn: wasSignedIn,
      unchecked: unseen,
    })),
    errors: run.errors.map(({ url, error: { code, problem, fix } }) => ({
      url: url && scrubUrl(url),
      code,
      message: `${problem} ${CURES[code] ?? fix}`,
    })),
    leftOut: { inBase: found.length - reported.length - dismissed.length, dismissed: dismissed.length },
    pins,
  };
  if (options.json) printJson(report);
  else console.log(checkView(report));
  printHints([...run.hints, ...report.errors.map(({ message }) => message)]);
  if (sarif) await writeSarif(sarif, project, run, report);
  if (report.errors.length > 0) process.exitCode = EXIT_NOT_CHECKED;
  else if (reported.some(isFault)) process.exitCode = EXIT_FAULT;
}

/** Exits 1 for a fault, and 2 if anything could not be checked, so that a script can tell the two apart. */
export async function check(given: string[], options: Options): Promise<void> {
  try {
    await checkAndReport(given, options);
  } catch (error) {
    if (!isMapleError(error)) throw error;
    if (options.json) printJson({ findings: [], pages: [], errors: [{ code: error.code, message: error.message }] });
    printHints([error.message]);
    process.exitCode = EXIT_NOT_CHECKED;
  }
}
