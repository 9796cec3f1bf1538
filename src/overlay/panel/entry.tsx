import type { Comment } from "../../review/comment.ts";
import { shorten } from "../../review/shorten.ts";
import { describeSuggestions } from "../../review/suggestion/wording.ts";
import { StageLines } from "../agents/stage-line.tsx";
import { nameOf } from "../pick/target.ts";
import { pointsAt } from "../pins/actions.ts";
import { useDoubt, useIsOnPage } from "../pins/use-doubt.ts";
import { stageOf } from "../state/agents.ts";
import { stateOf } from "../state/comments.ts";
import { type CommentDraft, updateDraft } from "../state/drafts.ts";
import { goToPageOf, isAtHand, jumpTo, reveal } from "../state/link.ts";
import { onThisSite, placeNameOf } from "../state/other-page.ts";
import { otherApp } from "../state/page.ts";
import { unsentWords } from "../state/unsent.ts";
import { threadId } from "../state/view.ts";
import { arrivedWording } from "../thread/send-reply.ts";
import { Byline } from "../ui/byline.tsx";
import { classNames } from "../ui/class-names.ts";
import { Icon } from "../ui/icon.tsx";

const EXCERPT_CHARS = 160;
const DOUBTS = { missing: "Not on the page now", guessed: "Place uncertain" };

export function Entry({ comment }: { comment: Comment }) {
  const { id, body, replies = [] } = comment;
  const { state, label: stateName } = stateOf(comment, useIsOnPage(id));
  const doubt = useDoubt(id);
  const reply = unsentWords("reply", id);
  const edit = unsentWords("edit", id);
  return (
    <li>
      <button
        type="button"
        class="entry"
        aria-current={id === threadId.value}
        onClick={() => jumpTo(comment)}
        {...pointsAt(id)}
      >
        <span class={classNames("number", state, stageOf(comment))}>{comment.number}</span>
        <span class="grow">
          <span class="row">
            <Byline author={comment.author} at={comment.createdAt} />
            {state !== "open" && <span class={`chip ${state}`}>{stateName}</span>}
          </span>
          <span class="excerpt" dir="auto">
            {shorten(body, EXCERPT_CHARS)}
          </span>
          <span class="row muted">
            <bdi class="truncated">{shorten(nameOf(comment.anchor), EXCERPT_CHARS)}</bdi>
            {replies.length > 0 && `${replies.length} ${replies.length > 1 ? "replies" : "reply"}`}
          </span>
          <StageLines comment={comment} />
          {reply?.body.trim() && !arrivedWording(comment, reply) && <span class="uncertain">Reply not sent</span>}
          {edit && edit.body !== body && <span class="uncertain">Edit not saved</span>}
          {doubt && state !== "resolved" && state !== "orphaned" && <span class="uncertain">{DOUBTS[doubt]}</span>}
        </span>
      </button>
    </li>
  );
}

export function DraftEntry({ draft }: { draft: CommentDraft }) {
  const { id, body, anchor } = draft;
  function open() {
    if (isAtHand(draft)) return reveal(id);
    // A draft that is stored as open returns to the composer when its page has loaded.
    updateDraft(id, { open: true });
    goToPageOf(draft, onThisSite(draft).href);
  }
  return (
    <li>
      <button type="button" class="entry" onClick={open} {...pointsAt(id)}>
        <span class="number draft">
          <Icon name="pen" />
        </span>
        <span class="grow">
          <span class="excerpt" dir="auto">
            {shorten(body, EXCERPT_CHARS).trim() ||
              shorten(describeSuggestions(draft), EXCERPT_CHARS) ||
              "No words yet"}
          </span>
          <bdi class="truncated muted">{nameOf(anchor)}</bdi>
          {otherApp(draft) && <bdi class="truncated muted">Begun in {placeNameOf(draft)}</bdi>}
        </span>
      </button>
    </li>
  );
}
