import { useComputed } from "@preact/signals";
import { describeElement } from "../../anchor/describe.ts";
import type { Anchor } from "../../review/anchor.ts";
import type { Comment } from "../../review/comment.ts";
import { messageOf } from "../../review/error.ts";
import { parseRecipe, replayLink } from "../../review/recipe.ts";
import { startPicking } from "../pick/picker.ts";
import { found, places, seedPlace } from "../pins/places.ts";
import { change } from "../state/comments.ts";
import { linkTo } from "../state/link.ts";
import { isHere, pageOf } from "../state/page.ts";
import { announce, notify, openThread } from "../state/view.ts";
import { Button } from "../ui/button.tsx";
import type { Attempt } from "../ui/use-action.ts";

/** The comment's page as its author had it, mocked data included. */
export function linkWithState(comment: Comment): string {
  const recipe = parseRecipe(comment.context?.mock);
  return recipe.ok ? replayLink(linkTo(comment), recipe.value) : linkTo(comment);
}

/** Whether a comment's element was looked for here and is missing, or was only guessed. */
export function useDoubt(id: string): "missing" | "guessed" | undefined {
  // A computed value, since the places change with every scroll.
  return useComputed(() => {
    const place = places.value.get(id);
    return place === null ? "missing" : place?.doubtful ? "guessed" : undefined;
  }).value;
}

async function pinTo(id: string, anchor: Anchor) {
  await change(id, "PATCH", { anchor });
  announce("Pinned again");
}

export function pinAgain(id: string): void {
  startPicking({
    purpose: "Choose the comment's new place",
    async onPick(target) {
      try {
        await pinTo(id, target.anchor);
        seedPlace(id, target);
      } catch (error) {
        notify(`Not pinned again. ${messageOf(error)}`);
      }
      openThread(id);
    },
  });
}

/** Says so when the pin cannot be trusted or shown, and offers what a reviewer can do about it. */
export function Whereabouts({ comment, attempt }: { comment: Comment; attempt: Attempt }) {
  const { id, status, context, anchor } = comment;
  const doubt = useDoubt(id);
  const go = (label: string) => <Button onClick={() => location.assign(linkWithState(comment))}>{label}</Button>;
  if (!isHere(context?.url)) {
    return (
      <div class="note">
        This is on another page, {pageOf(context?.url)}.<div class="row">{go("Go there")}</div>
      </div>
    );
  }
  if (!doubt && status !== "orphaned") return null;
  const guess = doubt === "guessed" && !anchor?.region && !anchor?.selection && found.get(id)?.element;
  const elsewhere = doubt === "missing" && (context?.mock !== undefined || /\?/.test(context?.url ?? ""));
  return (
    <div class="note">
      {status === "orphaned"
        ? "Its element is gone. This holds the merge until it is pinned again or resolved."
        : doubt === "guessed"
          ? "The page has changed, and this place is Maple's best guess."
          : "Its element is not on the page now. It may be in a closed dialog or menu."}
      {status !== "resolved" && (
        <div class="row">
          {guess && <Button onClick={() => attempt(() => pinTo(id, describeElement(guess)))}>It is right</Button>}
          <Button onClick={() => pinAgain(id)}>Pin again</Button>
          {status !== "orphaned" && (
            <Button onClick={() => attempt(() => change(id, "PATCH", { status: "orphaned" }))}>It is gone</Button>
          )}
          {elsewhere && go("Open as it was")}
        </div>
      )}
    </div>
  );
}
