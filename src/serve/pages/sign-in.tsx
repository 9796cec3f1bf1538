/** @jsxImportSource hono/jsx */

import { Hono } from "hono";
import { pollDeviceFlow, startDeviceFlow } from "../../github/index.ts";
import { MapleError } from "../../review/error.ts";
import { admissionTo } from "../access/admission.ts";
import { destinationIn, type SignInDestination, signInFor } from "../access/destination.ts";
import { currentMember, type Grant, grantsOf, ownerOf } from "../access/grants.ts";
import { handOver } from "../access/hand-over.ts";
import { membershipOf, signInApp } from "../access/members.ts";
import { hasOrigin } from "../access/origins.ts";
import { rememberReturn, takeDestination } from "../access/return-address.ts";
import { browserOf, keepSignedIn } from "../access/sessions.ts";
import type { Team, TeamContext, TeamEnv } from "../team.ts";
import { readForm } from "./form.ts";
import { acceptInvitation, showInvitation } from "./invitations.tsx";
import { previewRoutes } from "./previews.tsx";
import { ChoiceView, DeviceView, ProblemView, SignedInView, SignInView, UnlistedView } from "./sign-in-views.tsx";
import { signOutRoutes } from "./sign-out.tsx";

function notAMember(login: string, where: string): MapleError {
  return new MapleError("not_a_member", {
    kind: "forbidden",
    problem: `The GitHub account ${login} is not a member of ${where}.`,
    fix: "Ask the team for access to the repository, or for a guest's invitation. The GitHub App must be installed on the repository too.",
  });
}

function destinationOf(c: TeamContext): SignInDestination {
  const destination = destinationIn(new URL(c.req.url).searchParams);
  if (c.req.query("return") === undefined || destination.page || destination.path) return destination;
  throw new MapleError("unknown_preview", {
    kind: "forbidden",
    problem: "That is not the address of a web page, so you were not signed in there.",
    fix: "Go back to the preview, and sign in from there.",
  });
}

export function signInRoutes(team: Team): Hono<TeamEnv> {
  const { registry } = team.storage;

  async function offerWaysIn(c: TeamContext, destination: SignInDestination, reason?: MapleError): Promise<Response> {
    const { page } = destination;
    const projects = (await registry.list("project")).filter((project) => !page || hasOrigin(project, page.origin));
    const github = Boolean(signInApp(team)) && projects.some(({ repository }) => repository);
    const { session } = browserOf(c);
    const member = currentMember(session);
    if (session.owner || (member && github)) {
      const error = reason ?? notAMember(member?.user.name ?? "", page ? "this preview's project" : "any project here");
      return c.html(<ProblemView error={error} destination={destination} />, 403);
    }
    rememberReturn(team, c, destination);
    return c.html(
      <SignInView destination={destination} github={github} reason={reason} staysOnBack />,
      reason ? 403 : 200,
    );
  }

  async function sendOn(c: TeamContext, destination: SignInDestination, grant: Grant | undefined): Promise<Response> {
    const { session } = browserOf(c);
    const { page, path = "/" } = destination;
    const name = (grant?.user ?? ownerOf(session))?.name;
    if (c.req.query("stay")) return c.html(<SignedInView name={name} next={signInFor(destination)} />);
    // What was remembered would otherwise divert a later invitation.
    takeDestination(team, c);
    return c.redirect(page && grant ? await handOver(registry, session, grant, page) : path, 303);
  }

  async function signIn(c: TeamContext): Promise<Response> {
    const destination = destinationOf(c);
    const { page, project, branch } = destination;
    const { session } = browserOf(c);
    const grants = await grantsOf(registry, session);
    const isOwner = Boolean(session.owner);
    if (!page) return isOwner || grants[0] ? sendOn(c, destination, grants[0]) : offerWaysIn(c, destination);
    const { origin } = page;
    const projects = await registry.list("project");
    const admission = admissionTo({ origin, project, branch }, { projects, grants, isOwner });
    switch (admission.kind) {
      case "granted":
        return sendOn(c, destination, admission.grant);
      case "choice":
        return c.html(<ChoiceView {...admission} page={page} names={{ project: admission.project, branch }} />);
      case "unlisted":
        return c.html(<UnlistedView origin={origin} project={project} />, 403);
      case "refused":
        return offerWaysIn(c, destination, admission.reason);
    }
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
      return secret === undefined ? signIn(c) : showInvitation(team, c, secret);
    })

    .post("/sign-in", async (c) => {
      const form = await readForm(c.req.raw);
      const field = (name: string) => form.get(name) ?? "";
      if (field("step") === "invitation") return acceptInvitation(team, c, field("invitation"), field("name"));
      if (field("step") === "poll") return poll(c, field("deviceCode"));
      const destination = destinationOf(c);
      return c.html(<DeviceView device={await startDeviceFlow(githubApp())} destination={destination} />);
    })

    .route("/", signOutRoutes(team))
    .route("/", previewRoutes(team));
}
