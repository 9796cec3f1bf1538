/** @jsxImportSource hono/jsx */
import { Hono } from "hono";
import { grantsIn } from "../access/choices.ts";
import { signInFor } from "../access/destination.ts";
import type { Grant } from "../access/grants.ts";
import { type KnownPreview, knownPreviews } from "../known-previews.ts";
import type { Team } from "../team.ts";
import { InboxPage } from "./layout.tsx";
import { signedIn, type ViewerEnv } from "./viewer.tsx";

export const PREVIEWS_PATH = "/previews";

function NoPreview({ grants }: { grants: Grant[] }) {
  const inviter = grants.find(({ invitation }) => invitation?.by)?.invitation?.by?.name;
  return (
    <p>
      No preview’s address is known yet. Ask {inviter ? <bdi>{inviter}</bdi> : "the team"} for it, and open it in this
      browser. Then press <strong>Comment</strong> in its corner. You will not need another invitation.
    </p>
  );
}

function ProjectPreviews({ name, grants, previews }: { name: string; grants: Grant[]; previews: KnownPreview[] }) {
  return (
    <section class="card section stack">
      <h2>{name}</h2>
      {previews.length === 0 && <NoPreview grants={grants} />}
      {previews.map(({ page, branch }) => (
        <p class="row">
          <span class="grow clipped">
            {branch && <code>{branch}</code>} {page.host + page.pathname.replace(/\/$/, "")}
          </span>
          <a
            class="button primary"
            href={signInFor({ page, project: name, branch })}
            aria-label={`Open ${page.host} ${branch ?? ""}`.trim()}
          >
            Open
          </a>
        </p>
      ))}
    </section>
  );
}

/** Somewhere to go for a guest whose invitation has no page. */
export function previewRoutes(team: Team) {
  return new Hono<ViewerEnv>().get(PREVIEWS_PATH, signedIn(team), async (c) => {
    const { viewer } = c.var;
    const projects = new Map(viewer.grants.map(({ project }) => [project.id, project]));
    const sections = [];
    for (const [name, project] of projects) {
      const grants = grantsIn(viewer.grants, name);
      const previews = await knownPreviews(team, project, grants);
      sections.push(<ProjectPreviews name={name} grants={grants} previews={previews} />);
    }
    return c.html(
      <InboxPage title="Open a preview" viewer={viewer}>
        <h1>Open a preview</h1>
        <p class="muted">Comments are made on the preview itself: point at anything, and say what should change.</p>
        {sections}
        <p class="muted">
          If yours is not here, ask the team for its address and sign in there. The <a href="/">inbox</a> has the
          comments so far.
        </p>
      </InboxPage>,
    );
  });
}
