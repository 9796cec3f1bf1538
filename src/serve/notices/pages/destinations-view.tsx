/** @jsxImportSource hono/jsx */
import { Ago } from "../../pages/inbox/ago.tsx";
import { Copyable } from "../../pages/manage/copyable.tsx";
import { Entry, Field, type RefusedForm, Remove, Section, typedIn } from "../../pages/manage/parts.tsx";
import { maskedUrl } from "../destinations.ts";
import { type Delivery, type NoticeDestination, type SendOutcome, type Subscription, TOPICS } from "../entries.ts";
import { countMore } from "../queue.ts";
import { describeTopics, TopicChoice } from "./topics.tsx";

interface Props {
  project: string;
  destinations: NoticeDestination[];
  subscriptions: Subscription[];
  outcomes: SendOutcome[];
  deliveries: Delivery[];
  hasMail: boolean;
  /** The id of the destination that a form was just sent for, and what it did. */
  done: { id: string; what: string } | undefined;
  refused: RefusedForm | undefined;
}

const KINDS = { slack: "Slack", webhook: "Webhook" };
const DONE: Record<string, string> = {
  added: "Added. It hears of what happens from now on.",
  saved: "Saved.",
  tested: "The test arrived.",
};

const pathOf = (project: string) => `/projects/${project}/notifications`;

/** Masked addresses can look alike, so several of a kind are numbered unless they have names. */
function titleOf({ id, kind, name }: NoticeDestination, all: NoticeDestination[]): string {
  if (name) return `${KINDS[kind]}: ${name}`;
  const alike = all.filter((each) => each.kind === kind && !each.name);
  return alike.length > 1 ? `${KINDS[kind]} ${alike.findIndex((each) => each.id === id) + 1}` : KINDS[kind];
}

function Waiting({ queue }: { queue: Delivery[] }) {
  const count = queue.reduce((sum, delivery) => sum + delivery.happenings.length + countMore(delivery), 0);
  if (count === 0) return <>Nothing is waiting.</>;
  const dueAt = queue.find(({ tried }) => tried)?.tried?.dueAt;
  const minutes = Math.round((Date.parse(dueAt ?? "") - Date.now()) / 60_000);
  return (
    <>
      {count === 1 ? "1 event is" : `${count.toLocaleString("en")} events are`} waiting. The next attempt is{" "}
      {minutes > 1 ? `in ${minutes} minutes` : "within a minute or so"}.
    </>
  );
}

function Progress({ id, outcomes, deliveries }: Props & { id: string }) {
  const { deliveredAt, failure, droppedAt } = outcomes.find((each) => each.id === id) ?? {};
  return (
    <>
      {failure && (
        <p class="notice progress">
          The last attempt failed <Ago time={failure.at} />. {failure.reason}
        </p>
      )}
      <p class="muted small progress">
        {deliveredAt ? ["Last delivered ", <Ago time={deliveredAt} />, ". "] : "Nothing has been delivered yet. "}
        {droppedAt && ["A message was given up ", <Ago time={droppedAt} />, ". "]}
        <Waiting queue={deliveries.filter(({ recipient }) => recipient === id)} />
      </p>
    </>
  );
}

function DestinationCard({ destination, ...props }: Props & { destination: NoticeDestination }) {
  const { id, events, secret } = destination;
  const { project, refused } = props;
  const path = pathOf(project);
  const done = props.done?.id === id ? props.done.what : "";
  const isRefused = refused?.section === `to-${id}`;
  const address = maskedUrl(destination);
  const title = titleOf(destination, props.destinations);
  return (
    <Section id={`to-${id}`} title={title} about={<code>{address}</code>} refused={refused}>
      {Object.hasOwn(DONE, done) && (
        <p class="notice done" role="status">
          {DONE[done]}
        </p>
      )}
      <Progress {...props} id={id} />
      {secret && (
        <details open={done === "added"}>
          <summary>Signing secret</summary>
          <Copyable label="Verify each message with this" text={secret} />
        </details>
      )}
      <details open={isRefused}>
        <summary>
          Events <span class="muted chosen">{describeTopics(events)}</span>
        </summary>
        <form class="stack notices" method="post" action={`${path}/events#to-${id}`}>
          <input type="hidden" name="id" value={id} />
          <TopicChoice chosen={isRefused ? [] : events} />
          <button class="button" type="submit">
            Save events
          </button>
        </form>
      </details>
      <div class="row">
        <form method="post" action={`${path}/test#to-${id}`}>
          <input type="hidden" name="id" value={id} />
          <button class="button" type="submit">
            Send a test
          </button>
        </form>
        <Remove
          action={`${path}/remove`}
          id={id}
          label="Remove"
          of={title}
          question={`Remove ${title} (${address})? What is waiting for it is not sent.`}
        />
      </div>
    </Section>
  );
}

function AddDestination({ project, refused }: Props) {
  const typed = typedIn("add", refused);
  const about = "A Slack channel, by the address of its incoming webhook, or a webhook of your own, which Maple signs.";
  return (
    <Section id="add" title="Add a destination" about={about} refused={refused}>
      <form class="stack notices" method="post" action={`${pathOf(project)}#add`}>
        <div class="fields">
          <label class="kind">
            Kind
            <select name="kind">
              {Object.entries(KINDS).map(([kind, name]) => (
                <option value={kind} selected={typed.get("kind") === kind}>
                  {name}
                </option>
              ))}
            </select>
          </label>
          <Field label="Address" name="url" value={typed.get("url")} placeholder="https://hooks.slack.com/…" required />
          <Field label="Name (optional)" name="name" value={typed.get("name")} placeholder="#design-review" />
        </div>
        <TopicChoice chosen={typed.size > 0 ? typed.getAll("event") : TOPICS} />
        <button class="button large primary" type="submit">
          Add destination
        </button>
      </form>
    </Section>
  );
}

function Mail(props: Props) {
  const { project, hasMail, subscriptions } = props;
  const about = hasMail
    ? ["Each reviewer asks for it for themselves. ", <a href={`/inbox/${project}/email`}>Choose your own email</a>, "."]
    : "This server sends no email. Give it MAPLE_SMTP_URL and MAPLE_MAIL_FROM, and reviewers can ask for it.";
  return (
    <Section id="email" title="Email" about={about}>
      <ul class="entries">
        {subscriptions.map(({ id, address, branch }) => (
          <Entry title={address} detail={<bdi>{branch ?? "Every branch"}</bdi>}>
            <Remove
              action={`${pathOf(project)}/remove#email`}
              id={id}
              label="Stop"
              of={`email to ${address}`}
              question={`Stop the email to ${address}?`}
            />
            <div class="stack whole">
              <Progress {...props} id={id} />
            </div>
          </Entry>
        ))}
      </ul>
    </Section>
  );
}

export function DestinationsView(props: Props) {
  const { project, destinations } = props;
  return (
    <>
      <div>
        <p class="muted small">
          <a href="/projects">Projects</a> / <a href={`/projects/${project}`}>{project}</a>
        </p>
        <h1>Notifications</h1>
        <p class="muted">Changes that come close together are sent as one message, with a link to each pin.</p>
      </div>
      {destinations.map((destination) => (
        <DestinationCard {...props} destination={destination} />
      ))}
      <AddDestination {...props} />
      <Mail {...props} />
    </>
  );
}
