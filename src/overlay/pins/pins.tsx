import { firstLine, shorten } from "../../review/describe.ts";
import { commentsById, numbers, stateOf } from "../state/comments.ts";
import { closeComposer, composing, draftOf, openDraft } from "../state/drafts.ts";
import { clusterIds, hideResolved, hoveredId, openThread, threadId } from "../state/view.ts";
import { Icon } from "../ui/icon.tsx";
import { Outline } from "../ui/outline.tsx";
import { type Cluster, cluster } from "./cluster.ts";
import { places } from "./places.ts";

export function openPin(id: string): void {
  const isDraft = draftOf(id);
  if (isDraft) openDraft(id);
  else closeComposer();
  openThread(isDraft ? undefined : id);
}

/** Points out a comment's element while the pointer or the focus is on something that stands for it. */
export function pointsAt(id: string | undefined) {
  const [enter, leave] = [() => (hoveredId.value = id), () => (hoveredId.value = undefined)];
  return { onPointerEnter: enter, onPointerLeave: leave, onFocus: enter, onBlur: leave };
}

function Pin({ tip, ids }: Cluster) {
  const [id = ""] = ids;
  const style = `translate:${tip.x}px ${tip.y}px`;
  const all = ids.map((each) => commentsById.value.get(each));
  if (ids.length > 1) {
    const done = all.every((comment) => comment?.status === "resolved");
    return (
      <button
        type="button"
        class={`pin stack ${done ? "resolved" : "open"}`}
        style={style}
        aria-label={`${ids.length} comments here`}
        onClick={() => (clusterIds.value = ids)}
      >
        +{ids.length}
      </button>
    );
  }
  const [comment] = all;
  const [state, status] = comment ? stateOf(comment) : ["draft", "not sent"];
  const doubtful = places.value.get(id)?.doubtful;
  const number = numbers.value.get(id);
  const words = shorten(firstLine((comment ?? draftOf(id))?.body ?? ""), 80);
  const open = id === threadId.value || id === composing.value?.id;
  return (
    <button
      type="button"
      class={`pin ${state}${doubtful ? " doubtful" : ""}${tip.x > innerWidth - 280 ? " preview-on-left" : ""}`}
      style={style}
      aria-label={`${comment ? `Comment ${number}` : "Draft"}, ${status}${doubtful ? ", place uncertain" : ""}: ${words}`}
      aria-expanded={open}
      onClick={() => (id === threadId.value ? openThread(undefined) : openPin(id))}
      {...pointsAt(id)}
    >
      {number ?? <Icon name="pen" />}
      {(doubtful || state === "resolved") && <i class="pin-badge">{doubtful ? "?" : <Icon name="check" />}</i>}
      {hoveredId.value === id && !open && (
        <span class="pin-preview">
          {/* Drawn by CSS, since a button's text has to be part of its name. */}
          <b data-text={comment?.author?.name ?? "Draft"} />
          <span data-text={words} />
        </span>
      )}
    </button>
  );
}

export function Pins() {
  const active = composing.value?.id ?? threadId.value;
  const shown = [...places.value].flatMap(([id, place]) => {
    const hidden = hideResolved.value && id !== active && commentsById.value.get(id)?.status === "resolved";
    return place?.tip && !hidden ? [{ id, tip: place.tip }] : [];
  });
  const outlined = [...new Set([active, hoveredId.value])].map((id) => places.value.get(id ?? ""));
  const own = shown.filter(({ id }) => id === active);
  return (
    <div class="pins">
      {outlined.map((place) => place?.box && <Outline box={place.box} dashed={place.doubtful} />)}
      {/* The open one stands in for its cluster. */}
      {cluster([...own, ...shown.filter(({ id }) => id !== active)])
        .sort((a, b) => (numbers.value.get(a.ids[0] ?? "") ?? 0) - (numbers.value.get(b.ids[0] ?? "") ?? 0))
        .map(({ tip, ids }) => (
          <Pin key={ids[0]} tip={tip} ids={ids[0] === active ? ids.slice(0, 1) : ids} />
        ))}
    </div>
  );
}
