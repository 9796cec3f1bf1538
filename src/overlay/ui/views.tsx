import { Composer } from "../composer/composer.tsx";
import { PickerView } from "../pick/picker-view.tsx";
import { picking } from "../pick/state.ts";
import { Pins } from "../pins/pins.tsx";
import { commentsById } from "../state/comments.ts";
import { composing, isBeingDrawnOn } from "../state/drafts.ts";
import { shell } from "../state/shell.ts";
import {
  announcement,
  clusterIds,
  dockIs,
  dockPlace,
  drawingOn,
  measuredTo,
  showingOutgoing,
  side,
  signingIn,
  threadId,
  tool,
} from "../state/view.ts";
import { styles } from "../styles.ts";
import { loadElements } from "../suggest/load-elements.ts";
import { classNames } from "./class-names.ts";
import { lazy } from "./lazy.tsx";
import { Notices } from "./notices.tsx";
import { useStyles } from "./use-styles.ts";

const Thread = lazy(async () => (await import("../panel/index.ts")).Thread);
const ClusterList = lazy(async () => (await import("../panel/index.ts")).ClusterList);
const Panel = lazy(async () => (await import("../panel/index.ts")).Panel);
const MoveCard = lazy(async () => (await import("../panel/index.ts")).MoveCard);
const Drawing = lazy(async () => (await import("../composer/index.ts")).Drawing);
const Outgoing = lazy(async () => (await import("../composer/index.ts")).Outgoing);
const Editor = lazy(async () => (await import("../suggest/editor.tsx")).Editor);
const Distance = lazy(async () => (await loadElements()).Distance);
const MockSide = lazy(async () => (await import("../mock/index.tsx")).MockSide);
const MockSign = lazy(async () => (await import("../mock/index.tsx")).MockSign);
const SignIn = lazy(async () => (await import("../sign-in/sign-in.tsx")).SignIn);

export function Views() {
  useStyles(styles);
  const draft = composing.value;
  const DraftCard = draft?.moves ? MoveCard : Composer;
  const drawnOn = draft?.pictures.find((picture) => picture.id === drawingOn.value || isBeingDrawnOn(picture));
  const comment = commentsById.value.get(threadId.value ?? "");
  return (
    <div class={classNames("views", dockPlace.value, picking.value && "picking")}>
      {side.value === "panel" && <Panel />}
      {side.value === "mock" && <MockSide />}
      {shell.mocked && <MockSign />}
      {!dockIs("away") && <Pins />}
      {picking.value && <PickerView picking={picking.value} />}
      {draft && <DraftCard key={draft.id} draft={draft} />}
      {draft && tool.value && <Editor draft={draft} />}
      {draft && measuredTo.value && <Distance draft={draft} to={measuredTo.value} />}
      {comment && <Thread key={comment.id} comment={comment} />}
      {clusterIds.value && <ClusterList ids={clusterIds.value} />}
      {draft && drawnOn && <Drawing key={drawnOn.id} draft={draft} picture={drawnOn} />}
      {draft && showingOutgoing.value && <Outgoing draft={draft} />}
      {signingIn.value && <SignIn />}
      <Notices />
      <div class="screen-reader-only" aria-live="polite">
        {announcement}
      </div>
    </div>
  );
}
