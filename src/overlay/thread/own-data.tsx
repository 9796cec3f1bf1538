import type { Comment } from "../../review/comment.ts";
import { summaryOf } from "../mock/words.ts";
import { goWithDataOf, linkTo } from "../state/link.ts";
import { recipeOf, showsDataOf } from "../state/own-data.ts";
import { isHere } from "../state/page.ts";
import { Button } from "../ui/button.tsx";

/** Says so when the page shows other data than a comment was written about, since a fix cannot be judged on that. */
export function OwnData({ comment }: { comment: Comment }) {
  if (!isHere(comment) || showsDataOf(comment)) return null;
  const recipe = recipeOf(comment);
  const states = recipe && summaryOf(recipe);
  return (
    <div class="note">
      This was written about {recipe ? "mocked" : "real"} data{states && `: ${states}`}.
      <div class="row">
        <Button onClick={() => goWithDataOf(comment, linkTo(comment))}>
          {comment.status === "resolved" ? "Check the fix with that data" : "Show that data"}
        </Button>
      </div>
    </div>
  );
}
