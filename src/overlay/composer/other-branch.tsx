import { unsent } from "../state/discard.ts";
import { type CommentDraft, latestDraft, updateDraft } from "../state/drafts.ts";
import { reviewedBranch } from "../state/session.ts";
import { shell } from "../state/shell.ts";
import { withdrawUploads } from "../state/uploads.ts";
import { Button } from "../ui/button.tsx";

/** Pictures are uploaded for one branch, so those of an earlier try are taken back and go up again. */
function bringHere(id: string) {
  const draft = latestDraft(id);
  if (!draft) return;
  withdrawUploads({ ...draft, pictures: [] });
  updateDraft(id, { ...unsent(draft), branch: reviewedBranch() });
  shell.root.querySelector<HTMLElement>(".composer textarea")?.focus();
}

/** A draft describes the page of the branch that it was begun on, so it goes there unless the reviewer says otherwise. */
export function OtherBranch({ draft }: { draft: CommentDraft }) {
  return (
    <p class="note" role="status">
      You began this on <bdi>{draft.branch}</bdi>, so it goes to that review. The page now shows{" "}
      <bdi>{reviewedBranch()}</bdi>.{" "}
      <Button kind="link" onClick={() => bringHere(draft.id)}>
        Use this branch
      </Button>
    </p>
  );
}
