/** @jsxImportSource hono/jsx */
import { Hono } from "hono";
import { isMapleError } from "../../../review/error.ts";
import { findProject } from "../../admin.ts";
import { readForm } from "../../pages/form.ts";
import { InboxPage } from "../../pages/layout.tsx";
import type { OwnerContext, ShowPage } from "../../pages/manage/forms.ts";
import { ownersOnly, signedIn, type ViewerEnv } from "../../pages/viewer.tsx";
import type { Team } from "../../team.ts";
import { addDestination, destinationsOf, parseTopics } from "../destinations.ts";
import type { Recipient } from "../entries.ts";
import { findRecipient, removeRecipient } from "../recipients.ts";
import { DestinationsView } from "./destinations-view.tsx";

/** Gives what follows the page's path in the address to go on to. `recipient` is the one that the form names. */
type Work = (typed: URLSearchParams, project: string, recipient: Recipient | undefined) => Promise<string>;

const after = (what: string, id: string) => `?${new URLSearchParams({ done: what, id })}#to-${id}`;

/** Where an owner says who is told of a project. */
export function destinationRoutes(team: Team) {
  const { storage, settings, notices } = team;
  const { registry } = storage;
  const projectOf = async (c: OwnerContext) => (await findProject(registry, c.req.param("project") ?? "")).id;

  const show: ShowPage = async (c, refused) => {
    const project = await projectOf(c);
    const isOurs = (entry: { project: string }) => entry.project === project;
    const { done, id } = c.req.query();
    return c.html(
      <InboxPage title={`Notifications of ${project}`} viewer={c.var.viewer}>
        <DestinationsView
          project={project}
          destinations={await destinationsOf(registry, project)}
          subscriptions={(await registry.list("subscription")).filter((each) => isOurs(each) && !each.expiresAt)}
          outcomes={(await registry.list("outcome")).filter(isOurs)}
          deliveries={(await registry.list("delivery")).filter(isOurs)}
          hasMail={settings.mail !== undefined}
          done={done && id ? { id, what: done } : undefined}
          refused={refused}
        />
      </InboxPage>,
    );
  };

  // A recipient that is gone, as after a press in another tab, is no error: the page shows how things stand.
  const form = (work: Work) => async (c: OwnerContext) => {
    const project = await projectOf(c);
    const typed = await readForm(c.req.raw);
    const named = await findRecipient(registry, typed.get("id") ?? "");
    const recipient = named?.project === project ? named : undefined;
    try {
      return c.redirect(`/projects/${project}/notifications${await work(typed, project, recipient)}`, 303);
    } catch (error) {
      if (!isMapleError(error) || error.kind !== "invalid") throw error;
      c.status(400);
      return show(c, { section: recipient ? `to-${recipient.id}` : "add", typed, problem: error.message });
    }
  };

  const add = form(async (typed, project) => {
    const given = { kind: typed.get("kind") ?? "", url: typed.get("url") ?? "", events: typed.getAll("event") };
    const name = typed.get("name") ?? "";
    const { allowsPrivate } = settings.notices;
    return after("added", (await addDestination(registry, project, { ...given, name, allowsPrivate })).id);
  });

  const chooseEvents = form(async (typed, _project, recipient) => {
    if (!recipient || recipient.kind === "email") return "#";
    await registry.put("destination", { ...recipient, events: parseTopics(typed.getAll("event")) });
    return after("saved", recipient.id);
  });

  const test = form(async (_typed, _project, recipient) => {
    if (!recipient || recipient.kind === "email") return "#";
    return after((await notices.sendTest(recipient)) ? "failed" : "tested", recipient.id);
  });

  const remove = form(async (_typed, _project, recipient) => {
    if (recipient) await removeRecipient(registry, recipient);
    return "";
  });

  return new Hono<ViewerEnv>()
    .basePath("/projects/:project/notifications")
    .use(signedIn(team), ownersOnly)
    .get("/", (c) => show(c))
    .post("/", add)
    .post("/events", chooseEvents)
    .post("/test", test)
    .post("/remove", remove)
    .get("/:form{events|test|remove}", async (c) => c.redirect(`/projects/${await projectOf(c)}/notifications`, 303));
}
