import type { ComponentChildren } from "preact";
import { subjectOf } from "../../review/close-up.ts";
import type { Author, Comment, Resolution } from "../../review/comment.ts";
import { deployment } from "../state/session.ts";
import { Avatar } from "../ui/avatar.tsx";
import { Byline } from "../ui/byline.tsx";
import { classNames } from "../ui/class-names.ts";
import { Icon } from "../ui/icon.tsx";
import { BeforeAndAfter } from "./attachments.tsx";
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

const COMMIT_HASH = /^[\da-f]{7,64}$/;
/** A resolution that names nobody was made by an agent. */
const UNNAMED_AGENT = { id: "", name: "Agent", agent: true };

function Commit({ sha }: { sha: string }) {
  const pullRequest = deployment.value?.pullRequestUrl;
  const isHash = COMMIT_HASH.test(sha);
  const name = <code>{isHash ? sha.slice(0, 7) : sha}</code>;
  if (!isHash || !pullRequest?.startsWith("http")) return name;
  return (
    <a href={`${pullRequest}/commits/${sha}`} target="_blank" rel="noopener noreferrer">
      {name}
    </a>
  );
}

function Resolved({ comment, resolution }: { comment: Comment; resolution: Resolution }) {
  const { by = UNNAMED_AGENT, at, sha, note } = resolution;
  const after = resolution.attachments?.[0];
  const before = comment.attachments?.find(({ source }) => source === "capture");
  const stands = comment.status === "resolved";
  return (
    <Message author={by} at={at}>
      <p class={classNames("outcome", !stands && "past")}>
        <Icon name="check" />
        {stands ? "Resolved" : "Was resolved"} {sha && "in "}
        {sha && <Commit sha={sha} />}
      </p>
      {note && <Words text={note} />}
      {after && <BeforeAndAfter before={before} after={after} subject={subjectOf(comment)} />}
    </Message>
  );
}

/** The replies and the resolve, in the order in which they came. */
export function Answers({ comment }: { comment: Comment }) {
  const { replies = [], resolution } = comment;
  const messages = replies.map(({ id, author, body, createdAt, needsAnswer }) => (
    <Message key={id} author={author} at={createdAt}>
      {needsAnswer && <p class="question">Has a question for you</p>}
      <Words text={body} />
    </Message>
  ));
  if (resolution) {
    const later = replies.filter(({ createdAt }) => Date.parse(createdAt) > Date.parse(resolution.at));
    messages.splice(
      replies.length - later.length,
      0,
      <Resolved key={resolution.at} comment={comment} resolution={resolution} />,
    );
  }
  return <>{messages}</>;
}
