import { isWholePage } from "../../review/whole-page.ts";
import type { CommentDraft } from "../state/drafts.ts";
import { takeTool } from "../state/view.ts";
import { withElements } from "../suggest/load-elements.ts";
import { Button } from "../ui/button.tsx";
import { Icon, type IconName } from "../ui/icon.tsx";
import { lazy } from "../ui/lazy.tsx";

const Changes = lazy(async () => (await import("../suggest/editor.tsx")).Changes);

const toolButton = (icon: IconName, label: string, title: string, onClick: () => void) => (
  <Button kind="quiet" title={title} onClick={onClick}>
    <Icon name={icon} />
    {label}
  </Button>
);

/** What a draft suggests, and the ways to suggest more. */
export function Tools({ draft }: { draft: CommentDraft }) {
  const { anchor, suggestions } = draft;
  const hasElement = !!suggestions?.length || !(anchor.region || isWholePage(anchor));
  const add = () => withElements(({ pickToAdd }) => pickToAdd(draft.id));
  return (
    <>
      {suggestions && <Changes draft={draft} />}
      <div class="row tools">
        {hasElement && toolButton("text", "Retype", "Change the words on the page", () => takeTool("words"))}
        {hasElement && toolButton("sliders", "Adjust", "Try other styles on the page", () => takeTool("styles"))}
        {toolButton("plus", "Add element", "Or hold Shift and click it", add)}
      </div>
    </>
  );
}
