import { basename } from "node:path";
import { forgetViews } from "../agent/kept-views.ts";
import { forgetLogin } from "../agent/logins/folder.ts";
import { keptLogins } from "../agent/logins/kept.ts";
import { branchOfCall } from "../agent/session.ts";
import { chooseStore } from "../config/store.ts";
import { type OpenProject, openProject } from "../project/open-project.ts";
import { assertBranch } from "../review/branch-name.ts";
import { oneLine, printable } from "../review/describe.ts";
import { MapleError } from "../review/error.ts";
import { holdsGate, listed } from "../review/filters.ts";
import { type Clearing, clearFolder, planClearing } from "../stores/file/clear.ts";
import { homeFor } from "../stores/file/folder.ts";
import { printHints } from "./output.ts";

interface Flags {
  branch?: string;
  all?: boolean;
  yes?: boolean;
}

/** The checkout's review under all of its names. One that is named is taken literally, so an old name deletes nothing. */
async function namesOf(project: OpenProject, named: string | undefined): Promise<string[]> {
  const { filedUnder, comments, approvals } = await project.store.reviewOf(branchOfCall(project, named));
  if (named) return [named];
  return [...new Set([filedUnder, ...[...comments, ...approvals].map(({ branch }) => branch)])];
}

function describe({ folder, comments, approvals, pictures, isDamaged }: Clearing): string {
  const name = oneLine([...new Set(comments.map(({ branch }) => branch))].join(", ") || basename(folder), 100);
  const records = isDamaged
    ? "a file that cannot be read"
    : `${listed(comments).length} comment(s), ${comments.filter(holdsGate).length} of them unresolved, ${approvals} approval(s)`;
  return `  ${name}: ${records} and ${pictures.length} picture(s)`;
}

async function isConfirmed(): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stdout.isTTY) {
    const problem = "There is no terminal to ask in, so nothing was deleted.";
    throw new MapleError("no_terminal", { problem, fix: "Add --yes to delete these." });
  }
  const { confirm } = await import("@clack/prompts");
  return (await confirm({ message: "Delete these for good?", initialValue: false })) === true;
}

/** What `maple clear` does. It only ever deletes from this machine, whichever store the variables choose. */
export async function clear({ branch, all, yes }: Flags): Promise<void> {
  const cwd = process.cwd();
  const home = homeFor(cwd);
  if ((chooseStore(process.env) ?? "file") !== "file") {
    printHints(["Comments on GitHub or on a team server stay. This command clears only this machine's files."]);
  }
  const project = await openProject(cwd, { ...process.env, MAPLE_STORE: "file" });
  if (branch !== undefined) assertBranch(branch);
  const branches = all ? undefined : await namesOf(project, branch);
  const clearings = await planClearing(home, branches);
  const ids = clearings.flatMap(({ comments }) => comments.map(({ id }) => id));
  const logins = (await keptLogins(cwd)).filter(
    (login) => !branches || branches.includes(login.branch) || ids.includes(login.commentId),
  );
  if (clearings.length + logins.length === 0) {
    const whose = branches ? ` of the branch ${JSON.stringify(branches[0])}` : "";
    console.log(printable(`${home} holds no review${whose}.`));
    return;
  }

  console.log([printable(`This deletes from ${home}:`), ...clearings.map(describe)].join("\n"));
  if (logins.length > 0) console.log(`  and ${logins.length} login(s) that were kept for replays`);
  if (!yes && !(await isConfirmed())) {
    console.log("Nothing was deleted.");
    process.exitCode = 1;
    return;
  }
  await Promise.all(logins.map(({ commentId }) => forgetLogin(cwd, commentId)));
  await forgetViews(project.checkout.root(), ids);
  for (const clearing of clearings) await clearFolder(home, clearing);
  console.log("Deleted.");
}
