import { firstLine, shorten } from "../../review/shorten.ts";
import type { Point } from "../pick/geometry.ts";
import { isUnderWay, STAGES, stageOf } from "../state/agents.ts";
import { commentsById, isDone, stateOf } from "../state/comments.ts";
import { composing, draftOf } from "../state/drafts.ts";
import { clusterIds, hideResolved, hoveredId, openThread, threadId, tool } from "../state/view.ts";
import { classNames } from "../ui/class-names.ts";
import { Icon, type IconName } from "../ui/icon.tsx";
import { Outline } from "../ui/outline.tsx";
import { openPin, pointsAt } from "./actions.ts";
import { cluster, type PinCluster } from "./cluster.ts";
import { ownerOf } from "./parts.ts";
import { places } from "./places.ts";

const PREVIEW_CHARS = 80;
/** The room that a pin and its preview need to the right of the tip. */
const PREVIEW_ROOM_PX = 280;

const positionAt = ({ x, y }: Point) => `translate: ${x}px ${y}px`;

function PinBadge({ name }: { name: IconName }) {
  return (
    <i class="pin-badge">
      <Icon name={name} />
    </i>
  );
}

/** This is not a component of its own, so that the button keeps the focus when a stack forms or comes apart. */
function stackButton({ tip, ids }: PinCluster) {
  const done = ids.every((id) => isDone(commentsById.value.get(id)));
  const stage = ids.map((id) => stageOf(commentsById.value.get(id))).find(isUnderWay);
  return (
    <button
      type="button"
      class={classNames("pin stack", done ? "resolved" : "open", stage)}
      style={positionAt(tip)}
      aria-label={`${ids.length} comments here`}
      onClick={() => {
        clusterIds.value = ids;
      }}
    >
      +{ids.length}
      {stage && <PinBadge name={stage} />}
    </button>
  );
}

function Pin({ tip, ids }: PinCluster) {
  if (ids.length > 1) return stackButton({ tip, ids });
  const [part = ""] = ids;
  const id = ownerOf(part);
  const comment = commentsById.value.get(id);
  const doubtful = places.value.get(part)?.doubtful;
  const { state, label } = comment ? stateOf(comment, !doubtful) : { state: "draft", label: "not sent" };
  const number = comment?.number;
  const own = comment ? `Comment ${number}` : "Draft";
  const name = part === id ? own : `Also in ${own.toLowerCase()}`;
  const stage = stageOf(comment);
  // That an open comment waits goes without saying.
  const status = [label, stage && stage !== "waiting" && STAGES[stage], doubtful && "place uncertain"];
  const badge = state === "resolved" ? "check" : stage;
  const words = shorten(firstLine((comment ?? draftOf(id))?.body ?? ""), PREVIEW_CHARS);
  const open = id === threadId.value || id === composing.value?.id;
  const nearRightEdge = tip.x > innerWidth - PREVIEW_ROOM_PX;
  function toggle() {
    if (id === threadId.value) openThread(undefined);
    else openPin(id);
  }
  return (
    <button
      type="button"
      class={classNames(
        "pin",
        part !== id && "other",
        state,
        stage,
        doubtful && "doubtful",
        nearRightEdge && "preview-on-left",
      )}
      style={positionAt(tip)}
      aria-label={`${name}, ${status.filter(Boolean).join(", ")}: ${words}`}
      aria-expanded={open}
      onClick={toggle}
      {...pointsAt(id)}
    >
      {number ?? <Icon name="pen" />}
      {doubtful && !isUnderWay(stage) ? <i class="pin-badge">?</i> : badge && <PinBadge name={badge} />}
      {hoveredId.value === id && part === id && !open && (
        <span class="pin-preview">
          {/* CSS draws this text, because text inside a button would have to be part of its accessible name. */}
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
    const hidden = hideResolved.value && ownerOf(id) !== active && isDone(commentsById.value.get(ownerOf(id)));
    return place?.tip && !hidden ? [{ id, tip: place.tip }] : [];
  });
  const marked = [active, hoveredId.value];
  const outlined = [...places.value].filter(([id]) => marked.includes(id) || marked.includes(ownerOf(id)));
  const own = shown.filter(({ id }) => id === ownerOf(id));
  // The open pin goes first, so that it leads its cluster and is drawn in the cluster's place.
  const clusters = cluster([...own.filter(({ id }) => id === active), ...own.filter(({ id }) => id !== active)]);
  // The Tab key then meets the pins in the order of their numbers.
  const numberOf = ({ ids: [first = ""] }: PinCluster) => commentsById.value.get(first)?.number ?? 0;
  clusters.sort((a, b) => numberOf(a) - numberOf(b));
  return (
    <div class={classNames("pins", tool.value === "styles" && "adjusting")}>
      {outlined.map(([, place]) => place?.box && <Outline box={place.box} dashed={place.doubtful} />)}
      {shown.map(({ id, tip }) => id !== ownerOf(id) && <Pin key={id} tip={tip} ids={[id]} />)}
      {clusters.map(({ tip, ids }) => (
        <Pin key={ids[0]} tip={tip} ids={ids[0] === active ? ids.slice(0, 1) : ids} />
      ))}
    </div>
  );
}
