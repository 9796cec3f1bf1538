import { Pictures } from "../composer/pictures.tsx";
import { Steps } from "../composer/steps.tsx";
import { nameOf } from "../pick/target.ts";
import { commentsById } from "../state/comments.ts";
import type { CommentDraft } from "../state/drafts.ts";
import { pageOf } from "../state/page.ts";
import { showOutgoing } from "../state/view.ts";
import { Button } from "../ui/button.tsx";
import { Card } from "../ui/card.tsx";
import { IconButton } from "../ui/icon.tsx";
import { Problem } from "../ui/problem.tsx";
import { useAction } from "../ui/use-action.ts";
import { dropPlace, endMove, pickPlace } from "./move.ts";
import { saveMove } from "./save.ts";

function explain(screenshot: string | undefined): string {
  if (screenshot === "removed") return "Its screenshot was removed, so no new one is taken.";
  if (screenshot !== "blurred") return "This view replaces its old screenshot and steps.";
  return "Its screenshot was blurred, so the new place goes without a screenshot, steps or the page's words.";
}

/** Shows what a new place will send, so that the reviewer can blur, remove or drop as for a new comment. */
export function MoveCard({ draft }: { draft: CommentDraft }) {
  const { busy, problem, attempt } = useAction();
  const comment = commentsById.value.get(draft.moves ?? "");
  if (!comment) return null;
  const title = `Move pin ${comment.number} here?`;
  return (
    <Card label={title} kind="move" beside={draft.id} onClose={() => busy || dropPlace()}>
      <div class="head">
        <h2 class="grow">{title}</h2>
        <IconButton name="close" label="Leave the pin where it was" disabled={busy} onClick={endMove} />
      </div>
      <div class="body">
        <bdi class="truncated">
          {nameOf(draft.anchor)} on {pageOf(draft.context)}
        </bdi>
        <p class="muted">{explain(comment.context?.screenshot)}</p>
        <div class="included" inert={busy}>
          <Pictures draft={draft} />
          <Steps draft={draft} />
          <Button kind="link" onClick={() => showOutgoing(true)}>
            See what will be sent
          </Button>
        </div>
        <Problem text={problem} />
      </div>
      <div class="foot">
        <span class="grow" />
        <Button kind="quiet" disabled={busy} onClick={pickPlace}>
          Pick again
        </Button>
        <Button kind="primary" data-focus aria-busy={busy} onClick={() => attempt(() => saveMove(comment, draft.id))}>
          {busy ? "Moving…" : "Move it here"}
        </Button>
      </div>
    </Card>
  );
}
