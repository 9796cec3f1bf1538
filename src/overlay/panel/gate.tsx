import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Author } from "../../review/comment.ts";
import { sameCommit } from "../../review/commit.ts";
import { isTrusted } from "../../review/trusted.ts";
import { refresh } from "../state/comments.ts";
import { call } from "../state/request.ts";
import { mayApprove } from "../state/rights.ts";
import { me } from "../state/session.ts";
import { announce } from "../state/view.ts";
import { Button } from "../ui/button.tsx";
import { Problem } from "../ui/problem.tsx";
import { useAction } from "../ui/use-action.ts";
import { LackingFixes } from "./lacking-fixes.tsx";
import { type MergeStanding, useStanding } from "./standing.ts";

const NO_BREAK_SPACE = "\u00a0";
const TIME_TO_READ_MS = 1_000;

/** A guest chooses their own name, which could be a member's. */
const signatureOf = (author: Author) => (isTrusted(author) ? author.name : `${author.name} (guest)`);

function explain({ verdict: { reason, open, summary }, lackingFix = [] }: MergeStanding): string {
  if (reason === "comments-open") return `${open} ${open > 1 ? "comments are" : "comment is"} still open.`;
  if (reason === "fix-not-pushed") {
    const fixes = lackingFix.length > 1 ? `${lackingFix.length} fixes are` : "A fix is";
    return `${fixes} not in the pull request. Wait for a push, or settle what needs none.`;
  }
  if (reason === "awaiting-approval") return "This commit needs an approval.";
  if (reason === "all-resolved") return "Every comment is resolved.";
  return reason === "unreadable" ? summary : "There are no comments.";
}

/** By branch, the commit that the panel showed at first, when it was last closed, or at an approval. Any other is news. */
const known = new Map<string | null, string | undefined>();

/** Whether a commit has shown for long enough that a press is meant for it, and not for the one before. */
function useIsTold(head: string | undefined, isNew: boolean): boolean {
  const [told, setTold] = useState<string>();
  useLayoutEffect(() => {
    const timer = setTimeout(setTold, TIME_TO_READ_MS, head);
    return () => clearTimeout(timer);
  }, [head]);
  return !isNew || told === head;
}

/** What holds the merge, and the reviewer's approval of the commit that this preview serves. */
export function Gate() {
  const standing = useStanding();
  if (typeof standing === "object") return <Judged standing={standing} />;
  return (
    <div class="gate">
      <div>
        <b>{standing ? "The merge check could not be read" : "Checking the merge…"}</b>
        <span class="muted">{standing ?? NO_BREAK_SPACE}</span>
      </div>
    </div>
  );
}

function Judged({ standing }: { standing: MergeStanding }) {
  const { busy, problem, attempt } = useAction();
  const { branch, commit } = standing;
  const head = standing.sha ?? commit;
  const approvals = standing.approvals.filter((approval) => sameCommit(approval.commit, head));
  const mine = approvals.find(({ author }) => author.id === me.value?.user?.id);
  const stale = !!commit && !sameCommit(commit, head);
  if (!known.get(branch) || mine) known.set(branch, head);
  const isNew = !!head && !stale && !sameCommit(head, known.get(branch));
  const isTold = useIsTold(head, isNew);
  const shown = useRef({ branch, head });
  shown.current = { branch, head };
  useLayoutEffect(() => {
    return () => void known.set(shown.current.branch, shown.current.head);
  }, []);
  const { doubt } = standing;
  const { conclusion } = standing.verdict;
  const clear = stale ? `${head?.slice(0, 7)} is clear to merge` : "Clear to merge";
  const unblocked = doubt ? "Whose review is this?" : clear;

  async function toggle() {
    try {
      if (mine) await call("DELETE", `/approvals/${encodeURIComponent(mine.id)}`);
      else await call("POST", "/approvals", { commit: commit ?? head });
      announce(mine ? "Approval withdrawn" : "Approved");
    } finally {
      // A refusal may be the first sign of a new commit.
      await refresh();
    }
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
            <p class="muted">
              Approved by {[...new Set(approvals.map(({ author }) => signatureOf(author)))].join(", ")}.
            </p>
          )}
        </div>
        {head && mayApprove() && (mine || !stale) && (
          <Button
            kind={standing.verdict.reason === "awaiting-approval" ? "primary" : ""}
            title={`Commit ${head.slice(0, 7)}`}
            aria-busy={busy}
            aria-disabled={!isTold}
            onClick={() => isTold && attempt(toggle)}
          >
            {mine ? "Withdraw" : "Approve"}
          </Button>
        )}
      </div>
      {doubt && <p class="note">{doubt.split("`").map((part, at) => (at % 2 ? <code>{part}</code> : part))}</p>}
      {standing.verdict.reason === "fix-not-pushed" && (
        <LackingFixes ids={standing.lackingFix ?? []} attempt={attempt} />
      )}
      {isNew && mayApprove() && (
        <p class="note" role="status">
          There is a new commit, {head.slice(0, 7)}. Look at the page again before you approve it.
        </p>
      )}
      {stale && !standing.verdict.open && (
        <p class="note">
          {standing.isCheckout
            ? `This page shows ${commit.slice(0, 7)}, and the check is for the pull request's ${head?.slice(0, 7)}. To approve, push or pull first.`
            : `This preview is older than the branch. To approve, reload it once ${head?.slice(0, 7)} is deployed.`}
        </p>
      )}
      <Problem text={problem} />
    </div>
  );
}
