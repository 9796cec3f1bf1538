/** @jsxImportSource hono/jsx */
import { Hono } from "hono";
import type { Child } from "hono/jsx";
import { assertBranch } from "../../review/branch-name.ts";
import { MapleError } from "../../review/error.ts";
import { isTrusted } from "../../review/trusted.ts";
import { activityOn } from "../../route/activity.ts";
import { act, type BranchSummary } from "../../stores/store.ts";
import { type Grant, reaches } from "../access/grants.ts";
import { presentable } from "../failure.ts";
import type { Team } from "../team.ts";
import { storeFor } from "../visit.ts";
import { readForm } from "./form.ts";
import { BranchView, type Listing, Overview, ProjectView } from "./inbox-views.tsx";
import { InboxPage } from "./layout.tsx";
import { grantsWithin, signedIn, type Viewer, type ViewerEnv } from "./viewer.tsx";

type Grants = [Grant, ...Grant[]];

const mostPressing = (a: BranchSummary, b: BranchSummary) =>
  Number(b.open > 0) - Number(a.open > 0) || Date.parse(b.changedAt ?? "") - Date.parse(a.changedAt ?? "") || 0;

const page = (viewer: Viewer, title: string, content: Child) => (
  <InboxPage title={title} viewer={viewer}>
    {content}
  </InboxPage>
);

export function inboxRoutes(team: Team) {
  const { storage, log } = team;

  async function listingOf(grants: Grants): Promise<Listing> {
    const [{ project }] = grants;
    try {
      const all = await storage.storeOf(project).branches();
      const shown = all.filter(({ branch, total }) => total > 0 && grants.some((grant) => reaches(grant, branch)));
      return { project, branches: shown.sort(mostPressing) };
    } catch (error) {
      return { project, branches: [], trouble: presentable(log, error).message };
    }
  }

  return new Hono<ViewerEnv>()
    .use(signedIn(team))

    .get("/", async (c) => {
      const { grants } = c.var.viewer;
      const names = [...new Set(grants.map(({ project }) => project.id))].sort();
      const listings = await Promise.all(names.map((name) => listingOf(grantsWithin(c.var.viewer, name))));
      return c.html(page(c.var.viewer, "Inbox", <Overview listings={listings} />));
    })

    .get("/inbox/:project", async (c) => {
      const branch = c.req.query("branch");
      const grants = grantsWithin(c.var.viewer, c.req.param("project"), branch);
      const [{ project, user }] = grants;
      if (!branch) {
        const listing = await listingOf(grants);
        return c.html(
          page(c.var.viewer, project.id, <ProjectView {...listing} search={c.req.query("search") ?? ""} />),
        );
      }
      const reviews = await team.reviews.allOf(project, assertBranch(branch));
      const comments = reviews.parts.flatMap((part) => part.comments);
      const { agents } = storage.storeOf(project);
      const { progress } = await activityOn(agents, branch, { comments, present: reviews.present });
      const setting = { project, branch, progress, isMember: isTrusted(user) };
      return c.html(page(c.var.viewer, branch, <BranchView {...setting} reviews={reviews} />));
    })

    .post("/inbox/:project/send", async (c) => {
      const branch = assertBranch(c.req.query("branch") ?? "");
      const [{ project, user }] = grantsWithin(c.var.viewer, c.req.param("project"), branch);
      const form = await readForm(c.req.raw);
      const id = form.get("comment") ?? "";
      const send = { type: "send" as const, id, keys: form.getAll("key") };
      const { warnings = [] } = await act(storeFor(team, project), branch, user, [send]);
      for (const warning of warnings) log("warn", "change_incomplete", { project: project.id, warning });
      return c.redirect(`/inbox/${project.id}?${new URLSearchParams({ branch })}#${encodeURIComponent(id)}`, 303);
    })

    .get("/inbox/:project/media/:key", async (c, next) => {
      for (const { project, invitation } of grantsWithin(c.var.viewer, c.req.param("project"))) {
        const image = await storeFor(team, project, invitation?.branch).getPicture({ key: c.req.param("key") });
        if (!image) continue;
        return c.body(image.bytes, 200, {
          "content-type": image.contentType,
          "cache-control": "no-store",
          vary: "cookie",
        });
      }
      return next();
    })

    .all("*", () => {
      throw new MapleError("not_found", {
        kind: "not_found",
        problem: "This server has nothing at this address.",
        fix: "Go back to the inbox.",
      });
    });
}
