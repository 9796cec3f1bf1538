/** @jsxImportSource hono/jsx */
import { Entry, type RefusedForm, Section } from "../../pages/manage/parts.tsx";
import { type Subscription, TOPICS } from "../entries.ts";
import { inboxUrl } from "../news.ts";
import { describeTopics, TopicChoice } from "./topics.tsx";

interface Props {
  project: string;
  branch: string | undefined;
  /** The viewer's own, on any of the project's branches. */
  subscriptions: Subscription[];
  isGuest: boolean;
  reachesAll: boolean;
  isSaved: boolean;
  refused: RefusedForm | undefined;
}

/** A guest mostly wants to hear what became of comments, and not of every new one. */
const FOR_GUESTS = TOPICS.filter((topic) => topic !== "comment.created" && topic !== "comment.edited");

export const emailPath = (project: string, branch: string | undefined, form = "") =>
  `/inbox/${project}/email${form}${branch === undefined ? "" : `?${new URLSearchParams({ branch })}`}`;

export function Scope({ project, branch }: Pick<Subscription, "project" | "branch">) {
  if (branch === undefined) return <>every branch of {project}</>;
  return (
    <>
      <code>
        <bdi>{branch}</bdi>
      </code>{" "}
      in {project}
    </>
  );
}

function Ask({ project, branch, subscriptions, isGuest, reachesAll, isSaved, refused }: Props) {
  const here = subscriptions.findLast((each) => each.branch === branch);
  const isOn = here && !here.expiresAt;
  const events = refused?.typed.getAll("event") ?? here?.events ?? (isGuest ? FOR_GUESTS : TOPICS);
  const about = "Changes that come close together are one email. You are not told of what you did yourself.";
  return (
    <Section id="ask" title={isOn ? "Email is on" : "Get email"} about={about} refused={refused}>
      {!refused && here && (here.expiresAt || isSaved) && (
        <p class="notice done" role="status">
          {isOn ? "Saved." : `A link was sent to ${here.address}. Email begins once you confirm the address there.`}
        </p>
      )}
      <form class="stack notices" method="post" action={emailPath(project, branch)}>
        <label>
          Your email address
          <input
            type="email"
            name="address"
            value={refused?.typed.get("address") ?? (here ?? subscriptions.at(-1))?.address ?? ""}
            autocomplete="email"
            maxlength={254}
            required
          />
        </label>
        <TopicChoice chosen={events} />
        <button class="button large primary" type="submit">
          {isOn ? "Save" : "Email me"}
        </button>
      </form>
      {branch !== undefined && reachesAll && (
        <p class="muted small">
          You can also <a href={emailPath(project, undefined)}>get email about every branch</a>.
        </p>
      )}
    </Section>
  );
}

function Present({ project, branch, subscriptions }: Props) {
  if (subscriptions.length === 0) return null;
  return (
    <Section id="present" title="What you have asked for" about="It ends if you sign out here, or your access ends.">
      <ul class="entries">
        {subscriptions.map((each) => (
          <Entry
            title={<bdi>{each.branch ?? "Every branch"}</bdi>}
            detail={`${each.address} · ${describeTopics(each.events)}`}
          >
            <form class="row" method="post" action={emailPath(project, branch, "/stop")}>
              {each.expiresAt && <span class="pill open">Not confirmed</span>}
              <input type="hidden" name="id" value={each.id} />
              <button class="button" type="submit" aria-label={`Stop email about ${each.branch ?? "every branch"}`}>
                Stop
              </button>
            </form>
          </Entry>
        ))}
      </ul>
    </Section>
  );
}

export function EmailView(props: Props) {
  return (
    <>
      <div>
        <p class="muted small">
          <a href={inboxUrl("", props.project, props.branch)}>Back to the comments</a>
        </p>
        <h1>Email</h1>
        <p class="muted">
          About <Scope {...props} />.
        </p>
      </div>
      <Ask {...props} />
      <Present {...props} />
    </>
  );
}
