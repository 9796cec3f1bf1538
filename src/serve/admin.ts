import { assertRepositoryName } from "../github/index.ts";
import { inTurn } from "../queue/in-turn.ts";
import { assertBranch } from "../review/branch-name.ts";
import type { Author } from "../review/comment.ts";
import { oneLine } from "../review/describe.ts";
import { MapleError } from "../review/error.ts";
import { MAX_NAME_CHARS } from "../review/guest-name.ts";
import { webPage } from "../review/hosts.ts";
import { DAY_MS, fromNow, isLive, issue } from "./access/credentials.ts";
import { hasOrigin, parseOriginPattern } from "./access/origins.ts";
import { SESSION_DAYS } from "./access/sessions.ts";
import { forgetProject } from "./notices/destinations.ts";
import { ownerAndRepo, type Project, type Registry } from "./storage/registry.ts";

const refused = (problem: string, fix: string) => new MapleError("bad_argument", { kind: "invalid", problem, fix });

export async function findProject(registry: Registry, name: string): Promise<Project> {
  const project = await registry.get("project", name);
  if (project) return project;
  const known = (await registry.list("project")).map(({ id }) => id);
  throw refused(
    `There is no project ${JSON.stringify(name)}${known.length > 0 ? `, only ${known.join(", ")}` : ""}.`,
    "Add it with `maple serve project add`, or run this with the server's own variables and in its folder.",
  );
}

function assertProjectName(name: string): void {
  // It names a folder too, and Windows keeps a few names for devices.
  if (/^[a-z0-9][a-z0-9-]{0,62}$/.test(name) && !/^(con|prn|aux|nul|com\d|lpt\d)$/.test(name)) return;
  throw refused(
    `${JSON.stringify(name)} cannot be a project's name.`,
    "Use up to 63 lower-case letters, digits and hyphens.",
  );
}

function freeRepository(given: string, others: Project[]): string {
  const { owner, repo } = ownerAndRepo(given);
  if (!repo || repo.includes("/")) {
    throw refused(`${JSON.stringify(given)} is not a repository's name.`, "Write it like acme/shop.");
  }
  assertRepositoryName(owner, repo);
  const other = others.find(({ repository }) => repository?.toLowerCase() === given.toLowerCase());
  if (!other) return given;
  throw refused(
    `${given} already belongs to the project ${other.id}, and a pull request has one gate.`,
    "Give that project the origins of all the repository's previews.",
  );
}

function parseQuota(given: string): number {
  if (/^[1-9]\d{0,8}$/.test(given)) return Number(given);
  throw refused(`A quota cannot be ${JSON.stringify(given)}.`, "Give a whole number of megabytes, such as 20000.");
}

function changedOrigins(before: string[], { origin = [], removeOrigin = [] }: ProjectChange): string[] {
  const unwanted = removeOrigin.map((each) => (before.includes(each) ? each : parseOriginPattern(each)));
  const unknown = unwanted.find((each) => !before.includes(each));
  if (unknown) {
    throw refused(`${unknown} is not among the project's origins.`, `It has ${before.join(", ") || "none"}.`);
  }
  return [...new Set([...before.filter((each) => !unwanted.includes(each)), ...origin.map(parseOriginPattern)])];
}

/** As a person typed it. An empty repository or quota takes that setting away. */
export interface ProjectChange {
  /** Added to those that it has. */
  origin?: string[] | undefined;
  removeOrigin?: string[] | undefined;
  repo?: string | undefined;
  quotaMb?: string | undefined;
}

/** Adds a project, or changes the given settings of one that exists. */
export async function saveProject(registry: Registry, name: string, given: ProjectChange): Promise<Project> {
  assertProjectName(name);
  return inTurn("projects", async () => {
    const projects = await registry.list("project");
    const others = projects.filter(({ id }) => id !== name);
    const project: Project = { id: name, origins: [], ...projects.find(({ id }) => id === name) };
    project.origins = changedOrigins(project.origins, given);
    if (given.repo !== undefined) project.repository = given.repo ? freeRepository(given.repo, others) : undefined;
    if (given.quotaMb !== undefined) project.quotaMb = given.quotaMb ? parseQuota(given.quotaMb) : undefined;
    await registry.put("project", project);
    return project;
  });
}

/** Its comments stay, so adding it again brings them back. Its credentials go for good. */
export async function revokeProject(registry: Registry, name: string): Promise<void> {
  await findProject(registry, name);
  for (const kind of ["token", "invitation", "pass"] as const) {
    for (const { id, project } of await registry.list(kind)) if (project === name) await registry.remove(kind, id);
  }
  await forgetProject(registry, name);
  await registry.remove("project", name);
}

function pageFor(project: Project, address: string | undefined): string | undefined {
  const [only, ...others] = project.origins;
  if (address === undefined) return only && others.length === 0 && !only.includes("*") ? `${only}/` : undefined;
  const page = webPage(address);
  if (!page)
    throw refused(
      `${JSON.stringify(address)} is not the address of a page.`,
      "Give the preview's whole address, beginning with https://.",
    );
  if (hasOrigin(project, page.origin)) return page.href;
  throw refused(
    `${page.origin} is not among the origins of ${project.id} (${project.origins.join(", ") || "it has none"}).`,
    "Add that origin to the project first, or give a page at one of these.",
  );
}

export async function invite(
  registry: Registry,
  name: string,
  given: { branch?: string | undefined; page?: string | undefined; days: string; by?: Author },
) {
  const project = await findProject(registry, name);
  const days = Number(given.days);
  if (!(days > 0 && days <= SESSION_DAYS)) {
    throw refused(
      `An invitation cannot last ${JSON.stringify(given.days)} days.`,
      `Give a number above 0 and up to ${SESSION_DAYS}, such as 30 or 0.5.`,
    );
  }
  const details = {
    project: name,
    branch: given.branch === undefined ? undefined : assertBranch(given.branch),
    page: pageFor(project, given.page),
    by: given.by && { id: given.by.id, name: given.by.name },
    expiresAt: fromNow(days * DAY_MS),
  };
  return { ...(await issue(registry, "invitation", details)), ...details };
}

export async function addToken(registry: Registry, project: string, given: string) {
  await findProject(registry, project);
  const name = oneLine(given, MAX_NAME_CHARS);
  if (!name) throw refused("The token has no name.", "Say whose token it is: its replies are signed with that.");
  return { ...(await issue(registry, "token", { project, name })), project, name };
}

/** Those that still work, oldest first, without their hashes. */
export async function liveCredentials<K extends "invitation" | "token">(registry: Registry, kind: K, project?: string) {
  if (project !== undefined) await findProject(registry, project);
  return (await registry.list(kind))
    .filter((entry) => isLive(entry) && entry.project === (project ?? entry.project))
    .sort((a, b) => a.createdAt.localeCompare(b.createdAt))
    .map(({ hash, ...shown }) => shown);
}

export async function revoke(registry: Registry, kind: "invitation" | "token", given: string): Promise<string> {
  // Whoever found a leaked secret has that at hand, not its id.
  const id = /maple_[a-z]+_([0-9a-f]{12})/.exec(given)?.[1] ?? given;
  if (!(await registry.get(kind, id))) {
    throw refused(`There is no ${kind} ${JSON.stringify(id)}.`, `\`maple serve ${kind} list\` shows their ids.`);
  }
  await registry.remove(kind, id);
  return id;
}
