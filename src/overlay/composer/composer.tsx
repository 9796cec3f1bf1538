import { useLayoutEffect, useRef } from "preact/hooks";
import { suggestsChange } from "../../review/suggestion/changes.ts";
import { widen } from "../pick/elements.ts";
import { startPicking } from "../pick/picker.ts";
import { nameOf } from "../pick/target.ts";
import { found } from "../pins/places.ts";
import { widening } from "../state/compose.ts";
import { discard } from "../state/discard.ts";
import { type CommentDraft, closeComposer, hasWork, storageBlocked, updateDraft } from "../state/drafts.ts";
import { failures, send, sending } from "../state/send.ts";
import { isForOtherBranch, me, signedOut, trouble } from "../state/session.ts";
import { shell } from "../state/shell.ts";
import { notify, showOutgoing, takeTool } from "../state/view.ts";
import { Button } from "../ui/button.tsx";
import { Card } from "../ui/card.tsx";
import { focusComposer } from "../ui/focus.ts";
import { IconButton } from "../ui/icon.tsx";
import { lazy } from "../ui/lazy.tsx";
import { Problem } from "../ui/problem.tsx";
import { canSend, SEND_KEYS, TextBox } from "../ui/text-box.tsx";
import { offerPictures } from "./attach.ts";
import { Pictures } from "./pictures.tsx";
import { Steps } from "./steps.tsx";
import { Tools } from "./tools.tsx";

const OtherBranch = lazy(async () => (await import("./index.ts")).OtherBranch);
const SendWithoutPictures = lazy(async () => (await import("../ui/notice-chunk.ts")).SendWithoutPictures);

function widenTo(id: string, element: Element) {
  focusComposer();
  const done = import("./index.ts").then(({ retarget }) => retarget(id, element));
  widening.set(
    id,
    done.catch(() => notify("Maple cannot reach its server, so the comment was not widened.")),
  );
}

function sendLabel(busy: boolean): string {
  if (busy) return "Sending…";
  return signedOut.value ? "Sign in and send" : "Send";
}

export function Composer({ draft }: { draft: CommentDraft }) {
  const { id, body, anchor } = draft;
  const chooser = useRef<HTMLInputElement>(null);
  const busy = sending.value.includes(id);
  const failure = failures.value[id];
  const element = !anchor.region && !anchor.selection && found.get(id)?.element;
  // A suggestion belongs to the element that it was made on.
  const parent = element && !draft.suggestions?.length && widen(element);
  const needsWords = !suggestsChange(draft);
  useLayoutEffect(() => () => takeTool(undefined), []);

  function attachFiles(event: Event, data: DataTransfer | null) {
    if (!data?.files.length) return;
    event.preventDefault();
    offerPictures(id, [...data.files]);
  }

  return (
    <Card
      label="New feedback"
      kind="composer"
      beside={id}
      onClose={closeComposer}
      onPaste={(event) => attachFiles(event, event.clipboardData)}
      onDrop={(event) => attachFiles(event, event.dataTransfer)}
      onDragOver={(event) => event.preventDefault()}
    >
      <div class="head">
        <bdi class="truncated">{nameOf(anchor)}</bdi>
        {parent && (
          <IconButton name="up" label="Widen to the parent" disabled={busy} onClick={() => widenTo(id, parent)} />
        )}
        <IconButton name="trash" label="Discard" disabled={busy} onClick={() => discard(id)} />
      </div>
      <div class="body">
        <TextBox
          label="Comment"
          placeholder={needsWords ? "What should change?" : "Say why, if you like"}
          mayBeEmpty={!needsWords}
          takesFocus
          value={body}
          readOnly={busy}
          onInput={(text) => updateDraft(id, { body: text })}
          onSend={() => send([id])}
        />
        {/* What is on its way can no longer be blurred or dropped. */}
        <div class="included" inert={busy}>
          <Tools draft={draft} />
          <Pictures draft={draft} />
          <Steps draft={draft} />
          <button type="button" class="link" onClick={() => showOutgoing(true)}>
            See what will be sent
          </button>
        </div>
        {isForOtherBranch(draft) && !busy && <OtherBranch draft={draft} />}
        <Problem
          text={failure ?? (trouble.value && !signedOut.value && `${trouble.value.message} You can still write.`)}
        />
        {failure && !trouble.value && <SendWithoutPictures draft={draft} />}
        {storageBlocked.value && hasWork(draft) && (
          <p class="note">This browser blocks storage, so the draft lasts only until the page reloads.</p>
        )}
        {shell.solo && <p class="muted">Goes to the computer that this preview is paired with.</p>}
      </div>
      <div class="foot">
        {me.value?.media !== false && (
          <IconButton name="image" label="Attach a picture" disabled={busy} onClick={() => chooser.current?.click()} />
        )}
        <input
          ref={chooser}
          type="file"
          accept="image/*"
          multiple
          hidden
          onChange={({ currentTarget }) => {
            offerPictures(id, [...(currentTarget.files ?? [])]);
            currentTarget.value = "";
          }}
        />
        <span class="grow" />
        <Button
          kind="quiet"
          title="Keep this as a draft and pick something else"
          disabled={busy || !hasWork(draft)}
          onClick={() => startPicking()}
        >
          Hold
        </Button>
        <Button
          kind="primary"
          title={SEND_KEYS}
          disabled={!canSend(body, !needsWords)}
          aria-busy={busy}
          onClick={() => send([id])}
        >
          {sendLabel(busy)}
        </Button>
      </div>
    </Card>
  );
}
