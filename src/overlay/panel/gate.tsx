import { useLayoutEffect, useState } from "preact/hooks";
import type { GateAnswer } from "../../gate/judge.ts";
import type { Approval } from "../../review/comment.ts";
import { sameCommit } from "../../review/commit.ts";
import { messageOf } from "../../review/error.ts";
import { isLoopbackHost } from "../../review/hosts.ts";
import { reads, refresh } from "../state/comments.ts";
import { call } from "../state/request.ts";
import { mayApprove } from "../state/rights.ts";
import { loadSession, me, servedCommit } from "../state/session.ts";
import { announce } from "../state/view.ts";
import { Button } from "../ui/button.tsx";
import { Problem } from "../ui/problem.tsx";
import { useAction } from "../ui/use-action.ts";
import { LackingFixes } from "./lacking-fixes.tsx";

type Standing = GateAnswer & { approvals: Approval[] };

const NO_BREAK_SPACE = "\u00a0";

function explain({ verdict: { reason, open, summary }, lackingFix = [] }: Standing): string {
  if (reason === "comments-open") return `${open} ${open > 1 ? "comments are" : "comment is"} still open.`;
  if (reason === "fix-not-pushed") {
    const fixes = lackingFix.length > 1 ? `${lackingFix.length} fixes are` : "A fix is";
    return `${fixes} not in the pull request. Wait for a push, or settle what needs none.`;
  }
  if (reason === "awaiting-approval") return "This commit needs an approval.";
  if (reason === "all-resolved") return "Every comment is resolved.";
  return reason === "unreadable" ? summary : "There are no comments.";
}

async function read(): Promise<Standing> {
  // A dev server goes on to each new commit without a reload, unlike a deployed page.
  if (isLoopbackHost(location.hostname)) await loadSession();
  const [gate, { approvals }] = await Promise.all([
    call<GateAnswer>("GET", "/gate"),
    call<Pick<Standing, "approvals">>("GET", "/approvals"),
  ]);
  return { ...gate, approvals };
}

/** What holds the merge, and the reviewer's approval of the commit that this preview serves. */
export function Gate() {
  // A string is the reason why it could not be read.
  const [standing, setStanding] = useState<Standing | string>();
  const { busy, problem, attempt } = useAction();
  useLayoutEffect(() => {
    let current = true;
    read()
      .catch(messageOf)
      .then((answer) => {
        if (current) setStanding(answer);
      });
    return () => {
      current = false;
    };
  }, [reads.value]);

  if (typeof standing !== "object") {
    return (
      <div class="gate">
        <div>
          <b>{standing ? "The merge check could not be read" : "Checking the merge…"}</b>
          <span class="muted">{standing ?? NO_BREAK_SPACE}</span>
        </div>
      </div>
    );
  }
  const commit = servedCommit();
  const head = standing.sha ?? commit;
  const approvals = standing.approvals.filter((approval) => sameCommit(approval.commit, head));
  const mine = approvals.find(({ author }) => author.id === me.value?.user?.id);
  const stale = !!commit && !sameCommit(commit, head);
  const { doubt } = standing;
  const { conclusion } = standing.verdict;
  const unblocked = doubt ? "Whose review is this?" : "Clear to merge";

  async function toggle() {
    if (mine) await call("DELETE", `/approvals/${encodeURIComponent(mine.id)}`);
    else await call("POST", "/approvals", { commit });
    announce(mine ? "Approval withdrawn" : "Approved");
    await refresh();
  }

  return (
    <div class="gate">
      <div class="row">
        <span class={`gate-light ${doubt ? "blocked" : conclusion}`} />
        <div class="grow">
          <b>{conclusion === "blocked" ? "The merge is on hold" : unblocked}</b>
          <p class="muted">{explain(standing)}</p>
          {standing.sharedWith?.map((number) => (
            <p class="muted">Pull request #{number} has the same commit, so its comments count too.</p>
          ))}
          {approvals.length > 0 && (
            <p class="muted">Approved by {[...new Set(approvals.map(({ author }) => author.name))].join(", ")}.</p>
          )}
        </div>
        {head && mayApprove() && (mine || !stale) && (
          <Button
            kind={standing.verdict.reason === "awaiting-approval" ? "primary" : ""}
            title={`Commit ${head.slice(0, 7)}`}
            aria-busy={busy}
            onClick={() => attempt(toggle)}
          >
            {mine ? "Withdraw" : "Approve"}
          </Button>
        )}
      </div>
      {doubt && <p class="note">{doubt.split("`").map((part, at) => (at % 2 ? <code>{part}</code> : part))}</p>}
      {standing.verdict.reason === "fix-not-pushed" && (
        <LackingFixes ids={standing.lackingFix ?? []} attempt={attempt} />
      )}
      {stale && !standing.verdict.open && (
        <p class="note">
          This preview is older than the branch. To approve, reload it once {head?.slice(0, 7)} is deployed.
        </p>
      )}
      <Problem text={problem} />
    </div>
  );
}
