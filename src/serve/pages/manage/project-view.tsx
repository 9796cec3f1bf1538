/** @jsxImportSource hono/jsx */
import { ROUTE_PATH } from "../../../route/core.ts";
import { scriptTag } from "../../links.ts";
import type { Invitation, Project, Token } from "../../storage/registry.ts";
import { AgentSettings } from "./agent-settings.tsx";
import { Copyable } from "./copyable.tsx";
import { day, Entry, Field, type RefusedForm, Remove, Section, typedIn } from "./parts.tsx";

interface Props {
  /** The server's own. */
  origin: string;
  project: Project;
  /** The one that the script tag is filled in for. */
  branch: string;
  invitations: Omit<Invitation, "hash">[];
  /** Their names, by invitation. */
  guests: Map<string, string[]>;
  /** Those that have comments. */
  branches: string[];
  tokens: Omit<Token, "hash">[];
  newInvitationLink: string | undefined;
  newToken: string | undefined;
  usage: string;
  defaultQuotaMb: number;
  isSaved: boolean;
  refused: RefusedForm | undefined;
}

function Previews({ project, refused }: Props) {
  const path = `/projects/${project.id}/origins`;
  const about = "Reviewers can sign in on pages at these origins. A * stands for a part of a name, or for the port.";
  return (
    <Section id="previews" title="Previews" about={about} refused={refused}>
      <ul class="entries">
        {project.origins.map((each) => (
          <Entry title={<code>{each}</code>}>
            <Remove
              action={`${path}/remove#previews`}
              id={each}
              label="Remove"
              of={each}
              question={`Remove ${each}? Nobody can then review there. Comments are kept.`}
            />
          </Entry>
        ))}
      </ul>
      <form class="fields" method="post" action={`${path}#previews`}>
        <Field
          label="Origin"
          name="origin"
          value={typedIn("previews", refused).get("origin")}
          placeholder="https://*.shop.pages.dev"
          required
        />
        <button class="button large" type="submit">
          Add origin
        </button>
      </form>
    </Section>
  );
}

function Connect({ origin, project, branch }: Props) {
  const about = "Put the tag in each preview’s page, with the name of the branch that it was built from.";
  const options = `{ route: "${origin}${ROUTE_PATH}", project: "${project.id}" }`;
  return (
    <Section id="connect" title="Connect a preview" about={about}>
      <form class="fields" action={`/projects/${project.id}#connect`}>
        <Field label="Fill in the tag for the branch" name="branch" list="branches" value={branch} required />
        <button class="button large" type="submit">
          Fill in
        </button>
      </form>
      <Copyable label="Script tag" text={scriptTag(origin, project.id, branch)} />
      <Copyable
        label="Or give Maple’s build plugin these options, and build with MAPLE_PREVIEW=1. It also finds the branch and each element’s line."
        text={options}
      />
    </Section>
  );
}

const GUESTS_NAMED = 5;

function Guests({ names }: { names: string[] }) {
  if (names.length === 0) return <>No guest is signed in with it</>;
  const more = names.length - GUESTS_NAMED;
  return (
    <>
      Used by {names.slice(0, GUESTS_NAMED).map((name, index) => [index > 0 && ", ", <bdi>{name}</bdi>])}
      {more > 0 && ` and ${more} more`}
    </>
  );
}

function Invitations({ project, invitations, guests, newInvitationLink, refused }: Props) {
  const path = `/projects/${project.id}/invitations`;
  const typed = typedIn("invitations", refused);
  const about = "Anybody with the link can read and write comments as a guest, with no account.";
  return (
    <Section id="invitations" title="Invitations" about={about} refused={refused}>
      {newInvitationLink && (
        <Copyable label="Invitation link. It is shown only this once." text={newInvitationLink} isNew />
      )}
      <ul class="entries">
        {invitations.map(({ id, branch, page, by, createdAt, expiresAt }) => (
          <Entry
            title={branch ? <bdi>{branch}</bdi> : "Every branch"}
            detail={[
              page && `${page} · `,
              `Made ${day(createdAt)}`,
              by && [" by ", <bdi>{by.name}</bdi>],
              `, ends ${day(expiresAt)} · ${id} · `,
              <Guests names={guests.get(id) ?? []} />,
            ]}
          >
            <Remove
              action={`${path}/revoke#invitations`}
              id={id}
              label="Revoke"
              of={`invitation ${id}`}
              question="Revoke this invitation? Guests who followed it are locked out. Their comments are kept."
            />
          </Entry>
        ))}
      </ul>
      <form class="fields" method="post" action={`${path}#invitations`}>
        <Field
          label="Page to open"
          name="page"
          value={typed.get("page")}
          placeholder="https://checkout.shop.pages.dev/cart"
        />
        <Field label="Only the branch" hint="optional" name="branch" list="branches" value={typed.get("branch")} />
        <Field label="Days" name="days" value={typed.get("days") ?? "30"} required isShort />
        <button class="button large" type="submit">
          Make invitation
        </button>
      </form>
    </Section>
  );
}

function Agents({ origin, project, tokens, newToken, refused }: Props) {
  const path = `/projects/${project.id}/tokens`;
  const about = "A token lets a coding agent or CI read, answer and resolve this project’s comments.";
  return (
    <Section id="tokens" title="Agents" about={about} refused={refused}>
      {newToken && <Copyable label="Token. It is shown only this once." text={newToken} isNew />}
      <AgentSettings origin={origin} token={newToken} />
      <ul class="entries">
        {tokens.map(({ id, name, createdAt }) => (
          <Entry title={<bdi>{name}</bdi>} detail={`Made ${day(createdAt)} · ${id}`}>
            <Remove
              action={`${path}/revoke#tokens`}
              id={id}
              label="Revoke"
              of={`token ${name}`}
              question={`Revoke the token ${name}? Whatever uses it stops working.`}
            />
          </Entry>
        ))}
      </ul>
      <form class="fields" method="post" action={`${path}#tokens`}>
        <Field
          label="Agent’s name"
          hint="signs its replies"
          name="name"
          value={typedIn("tokens", refused).get("name") ?? "Agent"}
          required
        />
        <button class="button large" type="submit">
          Make token
        </button>
      </form>
    </Section>
  );
}

function Settings({ project, usage, defaultQuotaMb, isSaved, refused }: Props) {
  const typed = typedIn("settings", refused);
  return (
    <Section id="settings" title="Settings" about={usage} refused={refused}>
      <form class="fields" method="post" action={`/projects/${project.id}/settings#settings`}>
        <input type="hidden" name="repoWas" value={typed.get("repoWas") ?? project.repository ?? ""} />
        <input type="hidden" name="quotaMbWas" value={typed.get("quotaMbWas") ?? project.quotaMb ?? ""} />
        <Field
          label="GitHub repository"
          hint="for members and the gate"
          name="repo"
          value={typed.get("repo") ?? project.repository}
          placeholder="acme/shop"
        />
        <Field
          label="Quota in MB"
          name="quotaMb"
          value={typed.get("quotaMb") ?? project.quotaMb?.toString()}
          placeholder={String(defaultQuotaMb)}
          isShort
        />
        <button class="button large" type="submit">
          Save
        </button>
      </form>
      {isSaved && (
        <p class="notice done" role="status">
          Saved.
        </p>
      )}
      <ul class="entries">
        <Entry title="End all access" detail="The comments are kept, and come back if the project is added again.">
          <Remove
            action={`/projects/${project.id}/revoke`}
            id={project.id}
            label="Revoke project"
            of={project.id}
            question={`Revoke ${project.id}? Its invitations, tokens and notifications end for good.`}
          />
        </Entry>
      </ul>
    </Section>
  );
}

export function ProjectSetUp(props: Props) {
  const { id } = props.project;
  return (
    <>
      <div class="row heading">
        <div class="grow">
          <nav class="muted small" aria-label="Breadcrumb">
            <a href="/projects">Projects</a> /
          </nav>
          <h1>{id}</h1>
        </div>
        <a class="button" href={`/inbox/${id}`}>
          Comments
        </a>
        <a class="button" href={`/projects/${id}/notifications`}>
          Notifications
        </a>
      </div>
      <datalist id="branches">
        {props.branches.map((branch) => (
          <option value={branch} />
        ))}
      </datalist>
      <Previews {...props} />
      <Connect {...props} />
      <Invitations {...props} />
      <Agents {...props} />
      <Settings {...props} />
    </>
  );
}
