import type { Change } from "../../review/change.ts";
import type { Comment } from "../../review/comment.ts";
import { randomSeed } from "../../review/seed.ts";
import { DAY_MS, fromNow } from "../access/credentials.ts";
import type { Project, Registry } from "../storage/registry.ts";
import type { Redated } from "./entries.ts";
import { occurrencesOf } from "./happenings.ts";

/** The horizon passes an entry within minutes, unless no server runs. */
export const KEEP_REDATED_MS = 7 * DAY_MS;
const MAX_SKEW_MS = 60_000;

export const LONG_AGO = new Date(0).toISOString();

export async function redate(registry: Registry, entry: Omit<Redated, "id" | "expiresAt">): Promise<void> {
  if (entry.keys.length === 0) return;
  await registry.put("redated", { ...entry, id: randomSeed(), expiresAt: fromNow(KEEP_REDATED_MS) });
}

/** An agent dates its own changes. If its clock is far behind, they would pass for history that people know already. */
export async function redateLate(registry: Registry, project: Project, changes: readonly Change[], saved: Comment[]) {
  const late = changes.filter(({ at }) => Date.now() - Date.parse(at) > MAX_SKEW_MS);
  if (late.length === 0) return;
  const fromMs = Math.min(...late.map(({ at }) => Date.parse(at)));
  const isTheirs = (id: string | undefined) => late.some(({ by }) => by.id === id);
  for (const comment of saved) {
    const theirs = occurrencesOf(comment, fromMs).filter(({ author }) => isTheirs(author?.id));
    const keys = theirs.map(({ happening }) => happening.key);
    await redate(registry, { project: project.id, branch: comment.branch, keys, at: fromNow(0) });
  }
}

export async function redatedIn(registry: Registry, project: Project): Promise<Redated[]> {
  return (await registry.list("redated")).filter((entry) => entry.project === project.id);
}

/** By key. The earliest counts, so that a change which is sent again is no news again. */
export function timesOf(entries: readonly Redated[], branch: string): Map<string, string> {
  const ours = entries.filter((entry) => entry.branch === branch).sort((a, b) => b.at.localeCompare(a.at));
  return new Map(ours.flatMap(({ keys, at }) => keys.map((key) => [key, at])));
}
