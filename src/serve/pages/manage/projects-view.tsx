/** @jsxImportSource hono/jsx */
import { OWNER_LINK_MINUTES, type Owner } from "../../access/owners.ts";
import type { Project } from "../../storage/registry.ts";
import { Copyable } from "./copyable.tsx";
import { day, Entry, Field, type RefusedForm, Remove, Section, typedIn } from "./parts.tsx";

interface Props {
  projects: Project[];
  owners: Owner[];
  /** The viewer's own session. */
  ownId: string | undefined;
  /** Of a preview that was refused, because no project lists it. */
  unlistedOrigin: string | undefined;
  newOwnerLink: string | undefined;
  refused: RefusedForm | undefined;
}

function Unlisted({ origin, projects }: { origin: string; projects: Project[] }) {
  return (
    <Section
      id="unlisted"
      title={`Is ${origin} one of your previews?`}
      about="Add it only if you know the site. Its code can then read the project’s comments as whoever signs in there."
    >
      <div class="row">
        {projects.map(({ id }) => (
          <form method="post" action={`/projects/${id}/origins#previews`}>
            <input type="hidden" name="origin" value={origin} />
            <button class="button" type="submit">
              Add it to {id}
            </button>
          </form>
        ))}
      </div>
    </Section>
  );
}

function NewProject({ unlistedOrigin, refused }: Props) {
  const typed = typedIn("new", refused);
  return (
    <Section id="new" title="Add a project" about="A project is one repository, with its previews." refused={refused}>
      <form class="fields" method="post" action="/projects#new">
        <Field label="Name" name="name" value={typed.get("name")} placeholder="shop" required />
        <Field
          label="GitHub repository"
          hint="optional"
          name="repo"
          value={typed.get("repo")}
          placeholder="acme/shop"
        />
        <div class="whole">
          <Field
            label="Where its previews are"
            hint="* stands for a part of a name, or for the port"
            name="origin"
            value={typed.get("origin") ?? unlistedOrigin}
            placeholder="https://*.shop.pages.dev http://localhost:5173"
          />
        </div>
        <button class="button large primary" type="submit">
          Add project
        </button>
      </form>
    </Section>
  );
}

function Owners({ owners, ownId, newOwnerLink, refused }: Props) {
  return (
    <Section id="owners" title="Owners" about="Each of these browsers sees and changes everything." refused={refused}>
      <ul class="entries">
        {owners.map(({ id, name, since }) => (
          <Entry title={<bdi>{name}</bdi>} detail={`Since ${day(since)}`}>
            {id === ownId ? (
              <span class="pill">This browser</span>
            ) : (
              <Remove
                action="/projects/_owners/remove"
                id={id}
                label="Sign out"
                of={name}
                question={`Sign ${name} out? They will need a new link to be an owner again.`}
              />
            )}
          </Entry>
        ))}
      </ul>
      {newOwnerLink && (
        <Copyable label={`Owner’s link. It works once, for ${OWNER_LINK_MINUTES} minutes.`} text={newOwnerLink} isNew />
      )}
      <form method="post" action="/projects/_owners">
        <button class="button" type="submit">
          Make a link for another owner or device
        </button>
      </form>
    </Section>
  );
}

export function ProjectsView(props: Props) {
  const { projects, unlistedOrigin } = props;
  return (
    <>
      <h1>Projects</h1>
      {unlistedOrigin && projects.length > 0 && <Unlisted origin={unlistedOrigin} projects={projects} />}
      {projects.length > 0 && (
        <ul class="card entries padded">
          {projects.map(({ id, origins, repository }) => (
            <Entry
              title={<a href={`/projects/${id}`}>{id}</a>}
              detail={[repository, origins.join(", ") || "No previews yet"].filter(Boolean).join(" · ")}
            >
              <a class="button" href={`/inbox/${id}`} aria-label={`Comments of ${id}`}>
                Comments
              </a>
              <a class="button" href={`/projects/${id}`} aria-label={`Set up ${id}`}>
                Set up
              </a>
            </Entry>
          ))}
        </ul>
      )}
      <NewProject {...props} />
      <Owners {...props} />
    </>
  );
}
