import { join } from "node:path";
import { openWorkspace, type Workspace } from "../../local/workspace.ts";
import { holdsGate, listed } from "../../review/status.ts";
import { broken, brokenBy, type Finding, note, ok } from "../finding.ts";
import { checkBranch } from "./check-branch.ts";
import { checkGitHub } from "./check-github.ts";
import type { Reading } from "./reading.ts";
import { whyUnwritable } from "./writable.ts";

async function checkReview(workspace: Workspace, branch: string): Promise<Finding[]> {
  const backend = await workspace.backend();
  const { comments, unreadable, hints } = await backend.store.read(branch);
  if (unreadable) return [broken("review_unreadable", "A part of the review cannot be read.", unreadable)];
  const count = `${listed(comments).length} comment(s), ${comments.filter(holdsGate).length} of them unresolved`;
  const ignored = comments.length > 0 ? hints : [];
  return [
    ok("review_read", `The branch ${JSON.stringify(branch)} has ${count}.`),
    ...ignored.map((hint) => note("review_hint", "Not all of the review counts.", hint)),
  ];
}

function checkFolder(workspace: Workspace): Finding[] {
  const home = join(workspace.repository()?.mainRoot ?? workspace.cwd, ".maple");
  const cause = whyUnwritable(home);
  return cause
    ? [broken("store_unwritable", `${home} cannot be written (${cause}).`, "Make it a writable folder.")]
    : [];
}

/** The store that some variables lead to, with the branch that goes with them. */
export async function checkStore(cwd: string, { env, reader, settings }: Reading): Promise<Finding[]> {
  const findings: Finding[] = [];
  try {
    const workspace = openWorkspace(cwd, env, reader);
    const { store } = settings;
    findings.push(...checkBranch(workspace));
    const branch = workspace.branch();
    if (store.kind === "file") findings.push(...checkFolder(workspace));
    if (store.kind === "github") findings.push(...(await checkGitHub(workspace, store, branch)));
    if (!findings.some(({ code }) => code === "no_pull_request"))
      findings.push(...(await checkReview(workspace, branch)));
  } catch (error) {
    findings.push(brokenBy(error));
  }
  return findings;
}
