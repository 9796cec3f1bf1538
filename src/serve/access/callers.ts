import type { Author } from "../../review/comment.ts";
import type { Pass, Project, Registry } from "../storage/registry.ts";
import { findLive, verify } from "./credentials.ts";
import { guestGrant, memberGrant } from "./grants.ts";

/** Whoever a request's bearer credential stands for. */
export interface TeamCaller {
  /** What their rate limit is counted under. */
  client: string;
  project: Project;
  user: Author;
  onlyBranch?: string | undefined;
  /** Absent for a token. */
  pass?: Pass;
}

async function byToken(registry: Registry, secret: string): Promise<TeamCaller | undefined> {
  const token = await verify(registry, "token", secret);
  const project = token && (await registry.get("project", token.project));
  if (!project) return undefined;
  const id = `token:${token.id}`;
  return { client: id, project, user: { id, name: token.name, provenance: "server" } };
}

/** A pass is only as good as the session and the invitation or membership behind it are now. */
async function byPass(registry: Registry, secret: string): Promise<TeamCaller | undefined> {
  const pass = await verify(registry, "pass", secret);
  const session = pass && (await findLive(registry, "session", pass.session));
  const project = session && (await registry.get("project", pass.project));
  if (!project) return undefined;
  const grant = pass.invitation ? await guestGrant(registry, session, pass.invitation) : memberGrant(session, project);
  if (!grant) return undefined;
  const { user, invitation } = grant;
  return { client: `session:${session.id}`, project, user, onlyBranch: invitation?.branch, pass };
}

export async function identify(registry: Registry, authorization: string | undefined): Promise<TeamCaller | undefined> {
  const secret = /^Bearer +(\S+)$/i.exec(authorization ?? "")?.[1] ?? "";
  return (await byToken(registry, secret)) ?? byPass(registry, secret);
}
