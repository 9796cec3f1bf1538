import { holdingBack } from "../../agent/held-back.ts";
import { oneLine } from "../../review/describe.ts";
import { isMapleError, MapleError } from "../../review/error.ts";
import { countComments, type Store } from "../../stores/store.ts";
import type { Project } from "../storage/registry.ts";
import type { Team } from "../team.ts";
import { storeFor } from "../visit.ts";

const MAX_BRANCHES_NAMED = 20;
/** Each is read, to see what an agent may be told of it. */
const MAX_BRANCHES_READ = 100;

/** An agent here sets no variable, and has the address instead. */
const forHttp = (text: string) =>
  text.replace("Set MAPLE_PULL_REQUEST to", "Set ?pullRequest= in this server's address to");

function fail(error: unknown): never {
  if (!isMapleError(error)) throw error;
  const { code, kind, problem, fix } = error;
  throw new MapleError(code, { kind, problem, fix: forHttp(fix) });
}

/**
 * Says which branches have open comments, the latest first. A guest can choose a branch's name too, so one that has only
 * held comments is left out.
 */
export async function describeOpenBranches(store: Store): Promise<string> {
  const candidates = (await store.branches())
    .filter(({ open }) => open > 0)
    .sort((a, b) => (b.changedAt ?? "").localeCompare(a.changedAt ?? ""));
  const named: string[] = [];
  let read = 0;
  for (const { branch } of candidates) {
    if (named.length === MAX_BRANCHES_NAMED || read === MAX_BRANCHES_READ) break;
    read++;
    const snapshot = await store.read(branch).catch(() => undefined);
    const open = snapshot ? countComments(snapshot.comments).open : 0;
    if (open > 0) named.push(`${JSON.stringify(oneLine(branch, 255))} (${open})`);
  }
  const more = read < candidates.length ? " There may be more." : "";
  if (named.length === 0) return `No branch of this project has an open comment for an agent.${more}`;
  return `These branches have open comments: ${named.join(", ")}.${more}`;
}

/**
 * A project's store as an agent reaches it over HTTP. The server cannot tell whether a person is watching that agent, so
 * a guest's words are held back. Warnings are about the server's own settings, so they go to its log.
 */
export function agentsStore(team: Team, project: Project, pullRequest: number | undefined): Store {
  const own = storeFor(team, project, undefined, pullRequest);
  const store: Store = holdingBack({
    ...own,
    async read(branch, number) {
      const snapshot = await own.read(branch, number).catch(fail);
      return snapshot.unreadable ? { ...snapshot, unreadable: forHttp(snapshot.unreadable) } : snapshot;
    },
    async apply(branch, changes) {
      const { warnings = [], ...saved } = await own.apply(branch, changes).catch(fail);
      for (const warning of warnings) team.log("warn", "change_incomplete", { project: project.id, warning });
      return saved;
    },
    explainEmpty: () => describeOpenBranches(store).catch(() => undefined),
  } satisfies Store);
  return store;
}
