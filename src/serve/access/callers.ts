import type { Author } from "../../review/comment.ts";
import type { Pass, Project, Registry, Session } from "../storage/registry.ts";
import { findLive, verify } from "./credentials.ts";
import { type Grant, guestGrant, memberGrant, reaches } from "./grants.ts";

/** Whoever a request's bearer credential stands for. */
export interface TeamCaller {
  /** What their rate limit is counted under. */
  client: string;
  project: Project;
  user: Author;
  onlyBranch?: string | undefined;
  /** Absent for a token. Its `invitation` is the one that lets this request in. */
  pass?: Pass;
  session?: Session;
}

async function byToken(registry: Registry, secret: string): Promise<TeamCaller | undefined> {
  const token = await verify(registry, "token", secret);
  const project = token && (await registry.get("project", token.project));
  if (!project) return undefined;
  const id = `token:${token.id}`;
  return { client: id, project, user: { id, name: token.name, provenance: "server" } };
}

/** A guest may hold invitations to several branches of a project, and one pass serves them all. */
async function invitedGrant(registry: Registry, session: Session, pass: Pass, branch?: string) {
  const own = await guestGrant(registry, session, pass.invitation ?? "");
  if (branch === undefined || (own && reaches(own, branch))) return own;
  const fits = (grant?: Grant) => grant?.project.id === pass.project && reaches(grant, branch);
  return (await Promise.all(session.invitations.map((id) => guestGrant(registry, session, id)))).find(fits) ?? own;
}

/** A pass is only as good as the session and the invitation or membership behind it are now. */
async function byPass(registry: Registry, secret: string, branch?: string): Promise<TeamCaller | undefined> {
  const pass = await verify(registry, "pass", secret);
  const session = pass && (await findLive(registry, "session", pass.session));
  const project = session && (await registry.get("project", pass.project));
  if (!project) return undefined;
  const grant = pass.invitation ? await invitedGrant(registry, session, pass, branch) : memberGrant(session, project);
  if (!grant) return undefined;
  const { user, invitation } = grant;
  return {
    client: `session:${session.id}`,
    project,
    user,
    onlyBranch: invitation?.branch,
    pass: { ...pass, invitation: invitation?.id },
    session,
  };
}

/** `branch` is the one that the request is about, if it says. */
export async function identify(
  registry: Registry,
  authorization: string | undefined,
  branch?: string,
): Promise<TeamCaller | undefined> {
  const secret = /^Bearer +(\S+)$/i.exec(authorization ?? "")?.[1] ?? "";
  return (await byToken(registry, secret)) ?? byPass(registry, secret, branch);
}
