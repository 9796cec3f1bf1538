import { assertRepositoryName } from "../github/index.ts";
import { assertBranch } from "../review/branch-name.ts";
import { oneLine } from "../review/describe.ts";
import { MapleError } from "../review/error.ts";
import { MAX_NAME_CHARS } from "../review/guest-name.ts";
import { webPage } from "../review/hosts.ts";
import { DAY_MS, fromNow, issue } from "./access/credentials.ts";
import { hasOrigin, parseOriginPattern } from "./access/origins.ts";
import { SESSION_DAYS } from "./access/sessions.ts";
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

/** For a project that exists, what is given replaces what it had. */
export async function saveProject(registry: Registry, name: string, given: { origin?: string[]; repo?: string }) {
  // It names a folder too, and Windows keeps a few names for devices.
  if (!/^[a-z0-9][a-z0-9-]{0,62}$/.test(name) || /^(con|prn|aux|nul|com\d|lpt\d)$/.test(name)) {
    throw refused(
      `${JSON.stringify(name)} cannot be a project's name.`,
      "Use up to 63 lower-case letters, digits and hyphens.",
    );
  }
  const projects = await registry.list("project");
  if (given.repo !== undefined) {
    const { owner, repo } = ownerAndRepo(given.repo);
    if (!repo || repo.includes("/"))
      throw refused(`--repo is ${JSON.stringify(given.repo)}.`, "Write it like acme/shop.");
    assertRepositoryName(owner, repo);
    const other = projects.find(
      ({ id, repository }) => id !== name && repository?.toLowerCase() === given.repo?.toLowerCase(),
    );
    if (other) {
      throw refused(
        `${given.repo} already belongs to the project ${other.id}, and a pull request has one gate.`,
        "Give that project the origins of all the repository's previews.",
      );
    }
  }
  const before = projects.find(({ id }) => id === name);
  const origins = given.origin ? [...new Set(given.origin.map(parseOriginPattern))] : (before?.origins ?? []);
  const project: Project = { id: name, origins, repository: given.repo ?? before?.repository };
  await registry.put("project", project);
  return project;
}

/** Its comments stay, so adding it again brings them back. Its credentials go for good. */
export async function revokeProject(registry: Registry, name: string): Promise<void> {
  await findProject(registry, name);
  for (const kind of ["token", "invitation", "pass"] as const) {
    for (const { id, project } of await registry.list(kind)) if (project === name) await registry.remove(kind, id);
  }
  await registry.remove("project", name);
}

function pageFor(project: Project, address: string | undefined): string | undefined {
  const [only, ...others] = project.origins;
  if (address === undefined) return only && others.length === 0 && !only.includes("*") ? `${only}/` : undefined;
  const page = webPage(address);
  if (!page)
    throw refused(
      `--page is ${JSON.stringify(address)}.`,
      "Give the preview's whole address, beginning with https://.",
    );
  if (hasOrigin(project, page.origin)) return page.href;
  throw refused(
    `${page.origin} is not among the origins of ${project.id} (${project.origins.join(", ") || "it has none"}).`,
    `List it with the others in \`maple serve project add ${project.id} --origin\`.`,
  );
}

export async function invite(
  registry: Registry,
  name: string,
  given: { branch?: string; page?: string; days: string },
) {
  const project = await findProject(registry, name);
  const days = Number(given.days);
  if (!(days > 0 && days <= SESSION_DAYS)) {
    throw refused(
      `--days is ${JSON.stringify(given.days)}.`,
      `Give a number above 0 and up to ${SESSION_DAYS}, such as 30 or 0.5.`,
    );
  }
  const details = {
    project: name,
    branch: given.branch === undefined ? undefined : assertBranch(given.branch),
    page: pageFor(project, given.page),
    expiresAt: fromNow(days * DAY_MS),
  };
  return { ...(await issue(registry, "invitation", details)), ...details };
}

export async function addToken(registry: Registry, project: string, given: string) {
  await findProject(registry, project);
  const name = oneLine(given, MAX_NAME_CHARS);
  if (!name) throw refused("--name is empty.", "Say whose token it is: its replies are signed with that.");
  return { ...(await issue(registry, "token", { project, name })), project, name };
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
