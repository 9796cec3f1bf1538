/** @jsxImportSource hono/jsx */

import { Hono } from "hono";
import { pollDeviceFlow, startDeviceFlow } from "../../github/index.ts";
import { MapleError } from "../../review/error.ts";
import { nameProblem } from "../../review/guest-name.ts";
import { webPage } from "../../review/hosts.ts";
import { currentMember, grantsOf, guestGrant } from "../access/grants.ts";
import { findInvitation, withGuest } from "../access/guests.ts";
import { grantsAt, handOver } from "../access/hand-over.ts";
import { membershipOf, signInApp } from "../access/members.ts";
import { hasOrigin } from "../access/origins.ts";
import { browserOf, keepSignedIn, signOut } from "../access/sessions.ts";
import type { Invitation } from "../storage/registry.ts";
import type { Team, TeamContext, TeamEnv } from "../team.ts";
import { readForm } from "./form.ts";
import { ChoiceView, DeviceView, InvitationView, SignInView } from "./sign-in-views.tsx";

function notAMember(login: string, where: string): MapleError {
  return new MapleError("not_a_member", {
    kind: "forbidden",
    problem: `The GitHub account ${login} is not a member of ${where}.`,
    fix: "Ask the team for access to the repository, or for a guest's invitation. The GitHub App must be installed on the repository too.",
  });
}

export function signInRoutes(team: Team): Hono<TeamEnv> {
  const { registry } = team.storage;

  /** The page to go back to, if any, and the projects that it could belong to. */
  async function destination(c: TeamContext) {
    const address = c.req.query("return");
    const page = webPage(address);
    const projects = (await registry.list("project")).filter((project) => !page || hasOrigin(project, page.origin));
    if (address === undefined || (page && projects.length > 0)) return { page, projects };
    throw new MapleError("unknown_preview", {
      kind: "forbidden",
      problem: `${page?.origin ?? "That address"} is not among any project's previews, so you were not signed in there.`,
      fix: "If it should be, the team can add it: maple serve project add <project> --origin <origin>",
    });
  }

  async function goWhereInvited(c: TeamContext, invitation: Invitation): Promise<Response> {
    const { session } = browserOf(c);
    const grant = await guestGrant(registry, session, invitation.id);
    const page = webPage(invitation.page);
    // The project's origins may have changed since the invitation was made.
    const ours = grant && page && hasOrigin(grant.project, page.origin);
    return c.redirect(ours ? await handOver(registry, session, grant, page) : "/", 303);
  }

  // Opening the link changes nothing, because mail scanners open it too.
  async function showInvitation(c: TeamContext, secret: string): Promise<Response> {
    const invitation = await findInvitation(registry, secret);
    const { invitations, guest } = browserOf(c).session;
    if (invitations.includes(invitation.id)) return goWhereInvited(c, invitation);
    return c.html(<InvitationView invitation={invitation} secret={secret} name={guest?.name ?? ""} />);
  }

  async function acceptInvitation(c: TeamContext, secret: string, name: string): Promise<Response> {
    const invitation = await findInvitation(registry, secret);
    const problem = nameProblem(name);
    if (problem)
      return c.html(<InvitationView invitation={invitation} secret={secret} name={name} problem={problem} />, 400);
    const browser = browserOf(c);
    await keepSignedIn(team, c, { ...browser, session: await withGuest(registry, browser.session, invitation, name) });
    return goWhereInvited(c, invitation);
  }

  async function signIn(c: TeamContext): Promise<Response> {
    const { page, projects } = await destination(c);
    const { session } = browserOf(c);
    const grants = await grantsOf(registry, session);
    if (!page && grants.length > 0) return c.redirect("/", 303);
    const fitting = page ? grantsAt(grants, page.origin) : [];
    const chosen =
      fitting.length === 1 ? fitting[0] : fitting.find(({ project }) => project.id === c.req.query("project"));
    if (page && chosen) return c.redirect(await handOver(registry, session, chosen, page), 303);
    if (page && fitting.length > 1)
      return c.html(<ChoiceView page={page} projects={fitting.map(({ project }) => project.id)} />);
    const github = Boolean(signInApp(team)) && projects.some(({ repository }) => repository);
    const member = currentMember(session);
    if (member && github) throw notAMember(member.user.name, page ? "this preview's project" : "any project here");
    return c.html(<SignInView page={page} github={github} />);
  }

  function githubApp() {
    const app = signInApp(team);
    if (app) return app;
    throw new MapleError("not_found", {
      kind: "not_found",
      problem: "This server has no sign-in with GitHub.",
      fix: "Follow an invitation, or have the team set MAPLE_GITHUB_CLIENT_ID.",
    });
  }

  async function poll(c: TeamContext, deviceCode: string): Promise<Response> {
    const state = await pollDeviceFlow(githubApp(), deviceCode);
    if (state.status === "pending") return c.json(state);
    if (state.status === "failed") throw state.error;
    const { session, secret } = browserOf(c);
    const member = await membershipOf(team, state.token, secret);
    if (!Object.values(member.trustedOn).includes(true)) throw notAMember(member.user.name, "any project here");
    await keepSignedIn(team, c, { session: { ...session, member }, secret });
    return c.json({ status: "linked" });
  }

  return new Hono<TeamEnv>()
    .get("/sign-in", (c) => {
      const secret = c.req.query("invitation");
      return secret === undefined ? signIn(c) : showInvitation(c, secret);
    })

    .post("/sign-in", async (c) => {
      const form = await readForm(c.req.raw);
      const field = (name: string) => form.get(name) ?? "";
      if (field("step") === "invitation") return acceptInvitation(c, field("invitation"), field("name"));
      if (field("step") === "poll") return poll(c, field("deviceCode"));
      const { page } = await destination(c);
      return c.html(<DeviceView device={await startDeviceFlow(githubApp())} page={page} />);
    })

    .post("/sign-out", async (c) => {
      await signOut(team, c);
      return c.redirect("/sign-in", 303);
    });
}
