import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { subjectOf, suggestedSubject } from "../../review/close-up.ts";
import type { Comment } from "../../review/comment.ts";
import { describeConditions } from "../../review/describe.ts";
import { statusChangesOf, threadOf } from "../../review/history.ts";
import { hasMovedSince } from "../../review/moved.ts";
import { describeSuggestions } from "../../review/suggestion/wording.ts";
import type { ChangedComment } from "../../review/wire.ts";
import { heldParts, runEndingAt } from "../agents/held-parts.ts";
import { Hold } from "../agents/hold.tsx";
import { Progress } from "../agents/progress.tsx";
import { startMove } from "../move/move.ts";
import { nameOf } from "../pick/target.ts";
import { useIsOnPage } from "../pins/use-doubt.ts";
import { change } from "../state/change.ts";
import { stateOf } from "../state/comments.ts";
import { isMine, mayMove, mayResolve } from "../state/rights.ts";
import { me } from "../state/session.ts";
import { shell } from "../state/shell.ts";
import { unsentWords } from "../state/unsent.ts";
import { announce, notify, openThread, threadId } from "../state/view.ts";
import { Button } from "../ui/button.tsx";
import { Card } from "../ui/card.tsx";
import { copy } from "../ui/copy.ts";
import { IconButton } from "../ui/icon.tsx";
import { Menu } from "../ui/menu.tsx";
import { Problem } from "../ui/problem.tsx";
import { reviewStyles } from "../ui/review-styles.ts";
import { useAction } from "../ui/use-action.ts";
import { useStyles } from "../ui/use-styles.ts";
import { Advice } from "./advice.tsx";
import { Attached, enlarge, enlarged, Viewer } from "./attachments.tsx";
import { Edit, startEdit } from "./edit.tsx";
import { dropTyped, Gone, typedIn, useDeparture } from "./gone.tsx";
import { Answers, Message } from "./messages.tsx";
import { OwnData } from "./own-data.tsx";
import { Reply } from "./reply.tsx";
import { threadStyles } from "./styles.ts";
import { Suggested } from "./suggested.ts";
import { linkWithState, Whereabouts } from "./whereabouts.tsx";
import { Words } from "./words.tsx";

export function Thread({ comment }: { comment: Comment }) {
  useStyles(reviewStyles);
  useStyles(threadStyles);
  const { id, author, status, context, attachments = [] } = comment;
  const { busy, problem, attempt, forgetProblem } = useAction();
  const departure = useDeparture(comment);
  const isGone = !!departure;
  const edited = unsentWords("edit", id)?.body;
  const isEditing = edited !== undefined;
  const [deleting, setDeleting] = useState(false);
  const scroller = useRef<HTMLDivElement>(null);
  const { state, label: stateName } = stateOf(comment, useIsOnPage(id));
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
    const isOwnDoing = deleting && busy;
    if (!isGone || isOwnDoing || typedIn(comment)) return;
    close();
    notify(`${title} ${departure}`);
  }, [isGone]);
  useLayoutEffect(() => {
    if (entries.length) scroller.current?.scrollTo(0, scroller.current.scrollHeight);
    scroller.current?.querySelector(".hold")?.scrollIntoView({ block: "nearest" });
  }, [entries.length]);
  useLayoutEffect(() => {
    scroller.current?.querySelector<HTMLElement>("[data-focus]")?.focus();
  }, [isEditing, deleting]);
  useLayoutEffect(() => {
    // The button that was pressed may be gone now, and the focus with it.
    if (!shell.root.activeElement && document.activeElement === document.body) scroller.current?.focus();
  }, [status, isEditing, isGone, deleting, comment.replies?.length, comment.revision, heldCount]);

  const resolve = () => attempt(() => change(id, "PATCH", { status: "resolved" }).then(() => announce("Resolved")));
  const remove = () =>
    attempt(async () => {
      const { remains }: ChangedComment = await change(id, "DELETE");
      dropTyped(comment);
      if (threadId.peek() === id) close();
      notify(remains ? `Comment deleted. ${remains}` : "Comment deleted");
    });

  return (
    <>
      <Card label={title} kind="thread" beside={id} onClose={close}>
        <div class="head">
          <h2>{title}</h2>
          {!isGone && <span class={`chip ${state}`}>{stateName}</span>}
          <span class="grow" />
          {!isGone && status !== "resolved" && mayResolve(comment) && (
            <IconButton name="check" label="Resolve" onClick={resolve} />
          )}
          {!isGone && (
            <Menu
              label="More actions"
              items={[
                { label: "Copy link", run: () => copy(linkWithState(comment), "Link") },
                mine && { label: "Edit", run: () => startEdit(comment) },
                mayMove(comment) && { label: "Move the pin", run: () => startMove(id) },
                mine && { label: "Delete", danger: true, run: () => setDeleting(true) },
              ]}
            />
          )}
          <IconButton name="close" label="Close the thread" onClick={close} />
        </div>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long thread has to scroll from the keyboard */}
        <div class="body" ref={scroller} tabIndex={0}>
          <bdi class="truncated muted" title={describeConditions(context)}>
            {nameOf(comment.anchor)}
          </bdi>
          {departure && <Gone comment={comment} departure={departure} />}
          {(!isGone || isEditing) && (
            <Message author={author} at={comment.createdAt} isHeld={!!held[0]}>
              {isEditing ? (
                <Edit comment={comment} text={edited} isGone={isGone} busy={busy} attempt={attempt} />
              ) : (
                // The list below says the same as a sentence that Maple wrote.
                comment.body !== describeSuggestions(comment) && <Words text={comment.body} />
              )}
              {!isGone && comment.suggestions && <Suggested comment={comment} />}
              <div class="pictures">
                {attachments
                  .filter(({ source }) => !isGone && !(compared && source === "capture"))
                  .map((attachment) => (
                    <Attached
                      key={attachment.key}
                      attachment={attachment}
                      subject={
                        attachment.suggested ? suggestedSubject(comment, attachment.suggested) : subjectOf(comment)
                      }
                    />
                  ))}
              </div>
            </Message>
          )}
          {!isGone && (
            <>
              <Hold comment={comment} keys={runEndingAt(held, 0)} attempt={attempt} />
              <Answers comment={comment} attempt={attempt} />
              <Advice comment={comment} attempt={attempt} />
              <OwnData comment={comment} />
              <Whereabouts comment={comment} attempt={attempt} />
            </>
          )}
          {!isGone && deleting && (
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
        {!isGone && <Progress comment={comment} />}
        <Problem text={!isGone && problem} />
        <Reply comment={comment} isGone={isGone} busy={busy} attempt={attempt} forgetProblem={forgetProblem} />
      </Card>
      {!isGone && enlarged.value && <Viewer {...enlarged.value} />}
    </>
  );
}
