import { branchOfCall } from "../../agent/session.ts";
import { openProject } from "../../project/open-project.ts";
import { holdsGate, listed } from "../../review/filters.ts";
import { homeFor } from "../../stores/file/folder.ts";
import type { Store } from "../../stores/store.ts";
import { broken, brokenBy, type Finding, note, ok } from "../finding.ts";
import { checkBranch } from "./check-branch.ts";
import { checkGitHub } from "./check-github.ts";
import type { ProgramSettings } from "./reading.ts";
import { whyUnwritable } from "./writable.ts";

async function checkReview(store: Store, branch: string): Promise<Finding[]> {
  const { comments, unreadable, hints } = await store.read(branch);
  if (unreadable) return [broken("review_unreadable", "A part of the review cannot be read.", unreadable)];
  const count = `${listed(comments).length} comment(s), ${comments.filter(holdsGate).length} of them unresolved`;
  const ignored = comments.length > 0 ? hints : [];
  return [
    ok("review_read", `The branch ${JSON.stringify(branch)} has ${count}.`),
    ...ignored.map((hint) => note("review_hint", "Not all of the review counts.", hint)),
  ];
}

function checkFolder(cwd: string): Finding[] {
  const home = homeFor(cwd);
  const cause = whyUnwritable(home);
  return cause
    ? [broken("store_unwritable", `${home} cannot be written (${cause}).`, "Make it a writable folder.")]
    : [];
}

/** The store that some variables lead to, with the branch that goes with them. */
export async function checkStore(cwd: string, reading: ProgramSettings): Promise<Finding[]> {
  const { env, settings } = reading;
  const findings: Finding[] = [];
  try {
    const project = await openProject(cwd, env, settings);
    findings.push(...checkBranch(project.checkout));
    const branch = branchOfCall(project);
    if (settings.store.kind === "file") findings.push(...checkFolder(cwd));
    if (settings.store.kind === "github") {
      const source = await project.store.sourceOf(branch).catch(() => ({ branch }));
      findings.push(...(await checkGitHub(reading, settings.store, source.branch)));
    }
    const hasReview = !findings.some(({ code }) => code === "no_pull_request");
    if (hasReview) findings.push(...(await checkReview(project.store, branch)));
  } catch (error) {
    findings.push(brokenBy(error));
  }
  return findings;
}
