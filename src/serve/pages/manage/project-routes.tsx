/** @jsxImportSource hono/jsx */
import { Hono } from "hono";
import { verify } from "../../access/credentials.ts";
import { guestsByInvitation } from "../../access/guests.ts";
import { addToken, findProject, invite, liveCredentials, revokeProject, saveProject } from "../../admin.ts";
import { invitationLink } from "../../links.ts";
import { DEFAULT_QUOTA_MB, describeUsage, usageOf } from "../../quota/usage.ts";
import type { Project } from "../../storage/registry.ts";
import { ownOrigin, type Team } from "../../team.ts";
import { InboxPage } from "../layout.tsx";
import type { ViewerEnv } from "../viewer.tsx";
import {
  type FieldOf,
  formHandler,
  type OwnerContext,
  originsIn,
  repositoryIn,
  type ShowPage,
  withScheme,
} from "./forms.ts";
import { ProjectSetUp } from "./project-view.tsx";
import { showOnce, takeNewSecret } from "./shown-once.ts";

const NOT_MEASURED = "What it stores cannot be measured just now. The server's log has the cause.";

const SUGGESTED_BRANCHES = 100;

/** One project's page for owners, at `/projects/<name>`. */
export function projectRoutes(team: Team) {
  const { registry } = team.storage;
  const projectOf = (c: OwnerContext) => findProject(registry, c.req.param("project") ?? "");

  async function branchesOf(project: Project): Promise<string[]> {
    const summaries = await team.storage
      .storeOf(project)
      .branches()
      .catch(() => []);
    const latest = summaries.toSorted((a, b) => (b.changedAt ?? "").localeCompare(a.changedAt ?? ""));
    return latest.slice(0, SUGGESTED_BRANCHES).map(({ branch }) => branch);
  }

  const show: ShowPage = async (c, refused) => {
    const project = await projectOf(c);
    const origin = ownOrigin(team, c);
    const secret = takeNewSecret(c) ?? "";
    const isNew = async (kind: "invitation" | "token") =>
      (await verify(registry, kind, secret))?.project === project.id;
    return c.html(
      <InboxPage title={`Set up ${project.id}`} viewer={c.var.viewer}>
        <ProjectSetUp
          origin={origin}
          project={project}
          branch={c.req.query("branch")?.trim() || "main"}
          invitations={await liveCredentials(registry, "invitation", project.id)}
          guests={await guestsByInvitation(registry)}
          branches={await branchesOf(project)}
          tokens={await liveCredentials(registry, "token", project.id)}
          newInvitationLink={(await isNew("invitation")) ? invitationLink(origin, secret) : undefined}
          newToken={(await isNew("token")) ? secret : undefined}
          usage={await usageOf(team.storage, project).then(describeUsage, () => NOT_MEASURED)}
          defaultQuotaMb={DEFAULT_QUOTA_MB}
          isSaved={c.req.query("saved") !== undefined}
          refused={refused}
        />
      </InboxPage>,
    );
  };

  const form = (section: string, work: (project: string, field: FieldOf, c: OwnerContext) => Promise<unknown>) =>
    formHandler(show, section, async (field, c) => {
      const { id } = await projectOf(c);
      await work(id, field, c);
      return `/projects/${id}${section === "settings" ? "?saved" : ""}#${section}`;
    });

  // What is gone already, as after a press in another tab, is no error.
  const revokeForm = (kind: "invitation" | "token") =>
    form(`${kind}s`, async (project, field) => {
      if ((await registry.get(kind, field("id")))?.project === project) await registry.remove(kind, field("id"));
    });

  const addOrigins = form("previews", (project, field) =>
    saveProject(registry, project, { origin: originsIn(field("origin")) }),
  );

  const removeOrigin = form("previews", async (project, field, c) => {
    const { origins } = await projectOf(c);
    await saveProject(registry, project, { removeOrigin: origins.filter((each) => each === field("id")) });
  });

  const makeInvitation = form("invitations", async (project, field, c) => {
    const given = {
      branch: field("branch") || undefined,
      page: withScheme(field("page")) || undefined,
      days: field("days"),
    };
    showOnce(c, ownOrigin(team, c), (await invite(registry, project, { ...given, by: c.var.viewer.user })).secret);
  });

  const makeToken = form("tokens", async (project, field, c) => {
    showOnce(c, ownOrigin(team, c), (await addToken(registry, project, field("name"))).secret);
  });

  const saveSettings = form("settings", (project, field) => {
    // Another tab may have changed what this one left alone.
    const edited = (name: string) => (field(name) === field(`${name}Was`) ? undefined : field(name));
    const repo = edited("repo");
    return saveProject(registry, project, { repo: repo && repositoryIn(repo), quotaMb: edited("quotaMb") });
  });

  return new Hono<ViewerEnv>()
    .basePath("/projects/:project")
    .get("/", (c) => show(c))
    .post("/origins", addOrigins)
    .post("/origins/remove", removeOrigin)
    .post("/invitations", makeInvitation)
    .post("/invitations/revoke", revokeForm("invitation"))
    .post("/tokens", makeToken)
    .post("/tokens/revoke", revokeForm("token"))
    .post("/settings", saveSettings)
    .get("/:section{origins|invitations|tokens|settings}", async (c) =>
      c.redirect(`/projects/${(await projectOf(c)).id}`, 303),
    )
    .post("/revoke", async (c) => {
      const name = c.req.param("project");
      if (await registry.get("project", name)) await revokeProject(registry, name);
      return c.redirect("/projects", 303);
    });
}
