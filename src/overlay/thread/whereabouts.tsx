import { typedInTab } from "../../capture/typed.ts";
import type { Comment } from "../../review/comment.ts";
import { parseRecipe, replayLink } from "../../review/recipe.ts";
import { startMove } from "../move/move.ts";
import { elementTarget } from "../pick/target.ts";
import { found } from "../pins/places.ts";
import type { PinDoubt } from "../pins/use-doubt.ts";
import { useDoubt, useIsOnPage } from "../pins/use-doubt.ts";
import { change } from "../state/change.ts";
import { forPublic } from "../state/for-public.ts";
import { linkTo } from "../state/link.ts";
import { goTo, isOutOfReach, placeNameOf } from "../state/other-page.ts";
import { isHere, otherApp } from "../state/page.ts";
import { mustLeaveOut } from "../state/post-body.ts";
import { mayMove } from "../state/rights.ts";
import { shell } from "../state/shell.ts";
import { announce } from "../state/view.ts";
import { Button } from "../ui/button.tsx";
import type { AttemptWrite } from "../ui/use-action.ts";

/** The comment's page as its author had it, mocked data included. */
export function linkWithState(comment: Comment): string {
  const recipe = parseRecipe(comment.context?.mock);
  return recipe.ok ? replayLink(linkTo(comment), recipe.value) : linkTo(comment);
}

/** Describes the element afresh. The pin stays where it shows, so the comment keeps its page, steps and screenshot. */
async function confirmGuess(id: string, element: Element) {
  const { anchor } = elementTarget(element);
  const typed = typedInTab(shell.recorder);
  await change(id, "PATCH", (await mustLeaveOut(typed)) ? forPublic({ anchor }, typed) : { anchor });
  announce("Pinned again");
}

function explain({ status, context }: Comment, doubt: PinDoubt | undefined): string {
  if (status === "orphaned") return "Its element is gone. This holds the merge until it is pinned again or resolved.";
  if (doubt === "guessed" && context?.screenshot === "blurred")
    return "Its words were blurred, so this place is Maple's best guess.";
  if (doubt === "guessed") return "The page has changed, and this place is Maple's best guess.";
  return "Its element is not on the page now. It may be in a closed dialog or menu.";
}

/** Says so when the pin cannot be trusted or shown, and offers what a reviewer can do about it. */
export function Whereabouts({ comment, attempt }: { comment: Comment; attempt: AttemptWrite }) {
  const { id, status, context, anchor } = comment;
  const doubt = useDoubt(id);
  const isOnPage = useIsOnPage(id);
  const go = (label: string) =>
    !isOutOfReach(comment) && <Button onClick={() => goTo(linkWithState(comment))}>{label}</Button>;
  if (!isHere(comment)) {
    return (
      <div class="note">
        This is {otherApp(comment) ? "in another app:" : "on another page,"} {placeNameOf(comment)}.
        <div class="row">{go("Go there")}</div>
      </div>
    );
  }
  if (!doubt && status !== "orphaned") return null;
  const movable = mayMove(comment);
  if (status === "orphaned" && isOnPage) {
    return (
      <div class="note">
        Its element is back on the page. Reopen the comment, so that an agent can take it.
        <div class="row">
          <Button onClick={() => attempt(() => change(id, "PATCH", { status: "open" }))}>Reopen</Button>
          {movable && <Button onClick={() => startMove(id)}>Pin again</Button>}
        </div>
      </div>
    );
  }
  const guess = doubt === "guessed" && !anchor?.region && !anchor?.selection && found.get(id)?.element;
  // The element may show only with the mocked data or the query that its author had.
  const hadOwnState = context?.mock !== undefined || context?.url?.includes("?");
  return (
    <div class="note">
      {explain(comment, doubt)}
      {status !== "resolved" && (
        <div class="row">
          {movable && guess && <Button onClick={() => attempt(() => confirmGuess(id, guess))}>It is right</Button>}
          {movable && <Button onClick={() => startMove(id)}>Pin again</Button>}
          {status !== "orphaned" && (
            <Button onClick={() => attempt(() => change(id, "PATCH", { status: "orphaned" }))}>It is gone</Button>
          )}
          {doubt === "missing" && hadOwnState && go("Open as it was")}
        </div>
      )}
    </div>
  );
}
