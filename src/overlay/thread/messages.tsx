import type { ComponentChildren } from "preact";
import type { Author, Comment } from "../../review/comment.ts";
import { threadOf } from "../../review/history.ts";
import { Avatar } from "../ui/avatar.tsx";
import { Byline } from "../ui/byline.tsx";
import { Outcome } from "./outcome.tsx";
import { Words } from "./words.tsx";

interface Props {
  author?: Author | undefined;
  at?: string | undefined;
  children: ComponentChildren;
}

export function Message({ author, at, children }: Props) {
  return (
    <div class="message">
      <Avatar author={author} />
      <div class="grow">
        <Byline author={author} at={at} />
        {children}
      </div>
    </div>
  );
}

/** A resolve that names nobody was made by an agent. */
const UNNAMED_AGENT = { id: "", name: "Agent", agent: true };

/** The replies, the attempts at a fix and the other changes of status, in the order in which they came. */
export function Answers({ comment }: { comment: Comment }) {
  return (
    <>
      {threadOf(comment).map((entry) =>
        "reply" in entry ? (
          <Message key={entry.reply.id} author={entry.reply.author} at={entry.at}>
            {entry.reply.needsAnswer && <p class="question">Has a question for you</p>}
            <Words text={entry.reply.body} />
          </Message>
        ) : (
          <Message key={`${entry.at} ${entry.change.status}`} author={entry.change.by ?? UNNAMED_AGENT} at={entry.at}>
            <Outcome comment={comment} change={entry.change} />
          </Message>
        ),
      )}
    </>
  );
}
