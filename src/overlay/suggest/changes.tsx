import { nameOfElement } from "../../review/suggestion/names.ts";
import { pointsAt } from "../pins/actions.ts";
import type { CommentDraft } from "../state/drafts.ts";
import { IconButton } from "../ui/icon.tsx";
import { holdCard } from "../ui/place-card.ts";
import { useStyles } from "../ui/use-styles.ts";
import { ChangeLines } from "./change-lines.tsx";
import { chosenId, chosenPart, editPart, historyOf, removePart, undo } from "./edits.ts";
import { withoutStyles } from "./inspector/set-styles.ts";
import { withElements } from "./load-elements.ts";
import { type CommentPart, partsOf } from "./parts.ts";
import { unshown } from "./preview.ts";
import { changeStyles } from "./styles.ts";

/** A draft's elements and what is suggested for each, in the composer. */
export function Changes({ draft }: { draft: CommentDraft }) {
  useStyles(changeStyles);
  const { id } = draft;
  const parts = partsOf(draft);
  const [first] = parts;
  const chosen = chosenPart(draft);

  function takeBack(part: CommentPart, properties?: string[]) {
    editPart(id, part, (old) => (properties ? withoutStyles(old, properties) : { ...old, text: undefined }));
  }

  function heading(part: CommentPart) {
    const name = nameOfElement(part.anchor);
    return (
      <div class="row">
        <button
          type="button"
          class="part truncated"
          aria-pressed={part.id === chosen?.id}
          onClick={() => {
            chosenId.value = part.id;
          }}
          {...pointsAt(part.id)}
        >
          <bdi>{name}</bdi>
        </button>
        {first && part !== first && (
          <IconButton
            name="ruler"
            label={`Write the distance to ${name}`}
            onClick={() => withElements(({ tellDistance }) => tellDistance(id, first, part))}
          />
        )}
        {part.id !== id && <IconButton name="close" label={`Take ${name} out`} onClick={() => removePart(id, part)} />}
      </div>
    );
  }

  const canUndo = historyOf(id).past.length > 0;
  if (!canUndo && !draft.suggestions?.length) return null;
  return (
    <div class="changes" onPointerDown={holdCard}>
      {parts.map((part) => (
        <div key={part.id}>
          {(parts.length > 1 || part.id !== id) && heading(part)}
          <ChangeLines suggestion={part.suggestion} onRemove={(properties) => takeBack(part, properties)} />
          {unshown.value.includes(part.id) && <p class="muted">The page cannot show this now.</p>}
        </div>
      ))}
      {canUndo && (
        <button type="button" class="link repeats" onClick={() => undo(id)}>
          Undo
        </button>
      )}
    </div>
  );
}
