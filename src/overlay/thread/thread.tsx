import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { subjectOf } from "../../review/close-up.ts";
import type { Comment } from "../../review/comment.ts";
import { describeConditions } from "../../review/describe.ts";
import { statusChangesOf, threadOf } from "../../review/history.ts";
import { hasMovedSince } from "../../review/moved.ts";
import type { ChangedComment } from "../../review/wire.ts";
import { heldParts, runEndingAt } from "../agents/held-parts.ts";
import { Hold } from "../agents/hold.tsx";
import { Progress } from "../agents/progress.tsx";
import { startMove } from "../move/move.ts";
import { nameOf } from "../pick/target.ts";
import { change, stateOf } from "../state/comments.ts";
import { isMine, mayMove, mayResolve } from "../state/rights.ts";
import { me } from "../state/session.ts";
import { shell } from "../state/shell.ts";
import { announce, notify, openThread } from "../state/view.ts";
import { Button } from "../ui/button.tsx";
import { Card } from "../ui/card.tsx";
import { copy } from "../ui/copy.ts";
import { IconButton } from "../ui/icon.tsx";
import { Menu } from "../ui/menu.tsx";
import { Problem } from "../ui/problem.tsx";
import { reviewStyles } from "../ui/review-styles.ts";
import { canSend, TextBox } from "../ui/text-box.tsx";
import { useAction } from "../ui/use-action.ts";
import { useStyles } from "../ui/use-styles.ts";
import { Attached, enlarge, enlarged, Viewer } from "./attachments.tsx";
import { Answers, Message } from "./messages.tsx";
import { Reply } from "./reply.tsx";
import { threadStyles } from "./styles.ts";
import { linkWithState, Whereabouts } from "./whereabouts.tsx";
import { Words } from "./words.tsx";

/** Edits in progress, which closing a thread does not throw away. */
const edits = new Map<string, string>();

export function Thread({ comment }: { comment: Comment }) {
  useStyles(reviewStyles);
  useStyles(threadStyles);
  const { id, author, status, context, attachments = [] } = comment;
  const { busy, problem, attempt } = useAction();
  const [edited, setEdited] = useState(edits.get(id));
  const [deleting, setDeleting] = useState(false);
  const scroller = useRef<HTMLDivElement>(null);
  const { state, label: stateName } = stateOf(comment);
  const title = `Comment ${comment.number}`;
  const mine = isMine(comment);
  const entries = threadOf(comment);
  // Where an attempt has a picture, the screenshot shows in the before-and-after slider and not a second time.
  const compared = statusChangesOf(comment).some(
    ({ at, attachments }) => attachments?.length && !hasMovedSince(comment, at),
  );
  const held = heldParts(comment);
  const heldCount = held.filter(Boolean).length;
  const outlasts = me.value?.outlasts;
  const close = () => openThread(undefined);

  useLayoutEffect(() => {
    return () => enlarge(undefined);
  }, []);
  useLayoutEffect(() => {
    if (entries.length) scroller.current?.scrollTo(0, scroller.current.scrollHeight);
    scroller.current?.querySelector(".hold")?.scrollIntoView({ block: "nearest" });
  }, [entries.length]);
  useLayoutEffect(() => {
    scroller.current?.querySelector<HTMLElement>("[data-focus]")?.focus();
  }, [edited === undefined, deleting]);
  useLayoutEffect(() => {
    // The button that was pressed may be gone now, and the focus with it.
    if (!shell.root.activeElement && document.activeElement === document.body) scroller.current?.focus();
  }, [status, edited === undefined, deleting, comment.replies?.length, comment.revision, heldCount]);

  function edit(text?: string) {
    if (text === undefined) edits.delete(id);
    else edits.set(id, text);
    setEdited(text);
  }
  const saveEdit = () =>
    attempt(async () => {
      const { remains }: ChangedComment = await change(id, "PATCH", { body: edited?.trim() });
      edit();
      if (remains) notify(remains);
    });
  const resolve = () => attempt(() => change(id, "PATCH", { status: "resolved" }).then(() => announce("Resolved")));
  const remove = () =>
    attempt(async () => {
      const { remains }: ChangedComment = await change(id, "DELETE");
      notify(remains ? `Comment deleted. ${remains}` : "Comment deleted");
    });

  return (
    <>
      <Card label={title} kind="thread" beside={id} onClose={close}>
        <div class="head">
          <h2>{title}</h2>
          <span class={`chip ${state}`}>{stateName}</span>
          <span class="grow" />
          {status !== "resolved" && mayResolve(comment) && (
            <IconButton name="check" label="Resolve" onClick={resolve} />
          )}
          <Menu
            label="More actions"
            items={[
              { label: "Copy link", run: () => copy(linkWithState(comment), "Link") },
              mine && { label: "Edit", run: () => edit(comment.body) },
              mayMove(comment) && { label: "Move the pin", run: () => startMove(id) },
              mine && { label: "Delete", danger: true, run: () => setDeleting(true) },
            ]}
          />
          <IconButton name="close" label="Close the thread" onClick={close} />
        </div>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long thread has to scroll from the keyboard */}
        <div class="body" ref={scroller} tabIndex={0}>
          <bdi class="truncated muted" title={describeConditions(context)}>
            {nameOf(comment.anchor)}
          </bdi>
          <Message author={author} at={comment.createdAt} isHeld={!!held[0]}>
            {edited === undefined ? (
              <Words text={comment.body} />
            ) : (
              <>
                <TextBox label="Edit" takesFocus value={edited} onInput={edit} onSend={saveEdit} />
                {outlasts?.edit && <p class="muted">{outlasts.edit}</p>}
                <div class="row justify-end">
                  <Button kind="quiet" onClick={() => edit()}>
                    Cancel
                  </Button>
                  <Button kind="primary" disabled={!canSend(edited)} onClick={saveEdit}>
                    Save
                  </Button>
                </div>
              </>
            )}
            <div class="pictures">
              {attachments
                .filter(({ source }) => !(compared && source === "capture"))
                .map((attachment) => (
                  <Attached key={attachment.key} attachment={attachment} subject={subjectOf(comment)} />
                ))}
            </div>
          </Message>
          <Hold comment={comment} keys={runEndingAt(held, 0)} attempt={attempt} />
          <Answers comment={comment} attempt={attempt} />
          <Whereabouts comment={comment} attempt={attempt} />
          {deleting && (
            <div class="note danger">
              Delete this comment, its replies and its pictures, for everybody? {outlasts?.delete}
              <div class="row">
                <Button kind="danger" onClick={remove}>
                  Delete
                </Button>
                <Button data-focus onClick={() => setDeleting(false)}>
                  Keep it
                </Button>
              </div>
            </div>
          )}
        </div>
        <Progress comment={comment} />
        <Problem text={problem} />
        <Reply comment={comment} busy={busy} attempt={attempt} />
      </Card>
      {enlarged.value && <Viewer {...enlarged.value} />}
    </>
  );
}
