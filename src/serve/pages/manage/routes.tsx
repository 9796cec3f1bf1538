/** @jsxImportSource hono/jsx */
import { Hono } from "hono";
import { MapleError } from "../../../review/error.ts";
import { webPage } from "../../../review/hosts.ts";
import { verify } from "../../access/credentials.ts";
import { issueOwnerLink, listOwners, removeOwner } from "../../access/owners.ts";
import { saveProject } from "../../admin.ts";
import { ownerLink } from "../../links.ts";
import { ownOrigin, type Team } from "../../team.ts";
import { InboxPage } from "../layout.tsx";
import { ownersOnly, signedIn, type ViewerEnv } from "../viewer.tsx";
import { formHandler, originsIn, repositoryIn, type ShowPage } from "./forms.ts";
import { ownerSignInRoutes } from "./owner-sign-in.tsx";
import { projectRoutes } from "./project-routes.tsx";
import { ProjectsView } from "./projects-view.tsx";
import { showOnce, takeNewSecret } from "./shown-once.ts";

function nameIsTaken(name: string): MapleError {
  return new MapleError("project_exists", {
    kind: "invalid",
    problem: `There is a project ${name} already, and it was left as it is.`,
    fix: "Choose another name, or press “Set up” beside it.",
  });
}

/** The pages on which owners run the server. */
export function manageRoutes(team: Team) {
  const { registry } = team.storage;

  const show: ShowPage = async (c, refused) => {
    const secret = takeNewSecret(c) ?? "";
    const isOwnerLink = Boolean(await verify(registry, "owner", secret));
    return c.html(
      <InboxPage title="Projects" viewer={c.var.viewer}>
        <ProjectsView
          projects={await registry.list("project")}
          owners={await listOwners(registry)}
          ownId={c.var.browser?.session.id}
          unlistedOrigin={webPage(c.req.query("origin"))?.origin}
          newOwnerLink={isOwnerLink ? ownerLink(ownOrigin(team, c), secret) : undefined}
          refused={refused}
        />
      </InboxPage>,
    );
  };

  const addProject = formHandler(show, "new", async (field) => {
    const name = field("name").toLowerCase();
    if (await registry.get("project", name)) throw nameIsTaken(name);
    await saveProject(registry, name, { origin: originsIn(field("origin")), repo: repositoryIn(field("repo")) });
    return `/projects/${name}#`;
  });

  const addOwner = formHandler(show, "owners", async (_field, c) => {
    showOnce(c, ownOrigin(team, c), await issueOwnerLink(registry));
    return "/projects#owners";
  });

  const signOwnerOut = formHandler(show, "owners", async (field) => {
    if ((await registry.get("session", field("id")))?.owner) await removeOwner(registry, field("id"));
    return "/projects#owners";
  });

  return (
    new Hono<ViewerEnv>()
      .route("/", ownerSignInRoutes(team))
      .use("/projects/*", signedIn(team), ownersOnly)
      .get("/projects", (c) => show(c))
      .post("/projects", addProject)
      // No project's name has an underscore.
      .post("/projects/_owners", addOwner)
      .post("/projects/_owners/remove", signOwnerOut)
      .route("/", projectRoutes(team))
  );
}
