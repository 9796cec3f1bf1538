import { type ComponentChildren, Fragment } from "preact";
import type { Author, Comment } from "../../review/comment.ts";
import { threadOf } from "../../review/history.ts";
import { heldParts, runEndingAt } from "../agents/held-parts.ts";
import { Hold } from "../agents/hold.tsx";
import { Avatar } from "../ui/avatar.tsx";
import { Byline } from "../ui/byline.tsx";
import { classNames } from "../ui/class-names.ts";
import type { AttemptWrite } from "../ui/use-action.ts";
import { Outcome } from "./outcome.tsx";
import { Words } from "./words.tsx";

interface Props {
  author?: Author | undefined;
  at?: string | undefined;
  isHeld: boolean;
  children: ComponentChildren;
}

export function Message({ author, at, isHeld, children }: Props) {
  return (
    <div class={classNames("message", isHeld && "is-held")}>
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
export function Answers({ comment, attempt }: { comment: Comment; attempt: AttemptWrite }) {
  const held = heldParts(comment);
  return (
    <>
      {threadOf(comment).map((entry, index) => {
        // The comment's own words are the first part.
        const part = index + 1;
        const common = { at: entry.at, isHeld: !!held[part] };
        return (
          <Fragment key={"reply" in entry ? entry.reply.id : `${entry.at} ${entry.change.status}`}>
            {"reply" in entry ? (
              <Message author={entry.reply.author} {...common}>
                {entry.reply.needsAnswer && <p class="question">Has a question for you</p>}
                <Words text={entry.reply.body} />
              </Message>
            ) : (
              <Message author={entry.change.by ?? UNNAMED_AGENT} {...common}>
                <Outcome comment={comment} change={entry.change} />
              </Message>
            )}
            <Hold comment={comment} keys={runEndingAt(held, part)} attempt={attempt} />
          </Fragment>
        );
      })}
    </>
  );
}
