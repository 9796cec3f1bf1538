import * as z from "zod/mini";
import { oneLine } from "../review/describe.ts";
import type { GitHubRepository } from "./repository.ts";

interface CommitStatus {
  context: string;
  state: "success" | "failure" | "pending" | "error";
  description: string;
  target_url: string | undefined;
}

interface CheckRun {
  name: string;
  conclusion: "success" | "failure" | "neutral";
  external_id: string;
  details_url: string | undefined;
  output: { title: string; summary: string };
}

const statusesSchema = z.object({
  statuses: z.array(z.object({ context: z.string(), state: z.string(), description: z.nullish(z.string()) })),
});
const runsSchema = z.object({
  check_runs: z.array(z.object({ id: z.number(), name: z.string(), app: z.nullish(z.object({ id: z.number() })) })),
});

const MAX_DESCRIPTION_CHARS = 140;
/** GitHub refuses a description with any of these, most of which are emoji. */
const ASTRAL_CHARACTERS = /[\u{10000}-\u{10FFFF}]/gu;

export async function findStatus({ client, path }: GitHubRepository, sha: string, context: string) {
  const purpose = { doing: `read ${context}`, needs: "Commit statuses: Read and write" };
  const call = { path: `${path}/commits/${encodeURIComponent(sha)}/status?per_page=100`, schema: statusesSchema };
  const { statuses } = await client.get({ ...call, ...purpose });
  return statuses.find((status) => status.context === context);
}

/** Whether any App has put a check run of this name on the commit. */
export async function hasCheckRun({ client, path }: GitHubRepository, sha: string, name: string): Promise<boolean> {
  const { check_runs: runs } = await client.get({
    path: `${path}/commits/${encodeURIComponent(sha)}/check-runs?${new URLSearchParams({ check_name: name })}`,
    schema: runsSchema,
    doing: `read ${name}`,
    needs: "Checks: Read",
  });
  return runs.some((run) => run.name === name);
}

/** Sets a commit status, which any token that can push may do, a workflow's included. */
export async function setCommitStatus(repository: GitHubRepository, sha: string, status: CommitStatus) {
  const { client, path } = repository;
  const purpose = { doing: `publish ${status.context}`, needs: "Commit statuses: Read and write" };
  const description = oneLine(status.description.replace(ASTRAL_CHARACTERS, ""), MAX_DESCRIPTION_CHARS);
  // A commit takes 1,000 statuses of one name. Were each comment to add one, anybody could freeze the gate.
  const current = await findStatus(repository, sha, status.context).catch(() => undefined);
  if (current?.state === status.state && current.description === description) return;
  const call = { path: `${path}/statuses/${sha}`, schema: z.unknown(), ...purpose };
  await client.send("POST", call, { ...status, description });
}

/**
 * Writes a check run, which only an App may do. Given the App's id it updates that App's run, and else adds a newer one.
 * `beforeWrite` may throw to call it off.
 */
export async function setCheckRun(
  { client, path }: GitHubRepository,
  sha: string,
  run: CheckRun,
  appId: string | number | undefined,
  beforeWrite?: () => Promise<void>,
): Promise<void> {
  const purpose = { doing: `publish ${run.name}`, needs: "Checks: Read and write" };

  async function findOwnRun(): Promise<number | undefined> {
    const query = new URLSearchParams({ check_name: run.name, app_id: String(appId), filter: "latest" });
    const call = { path: `${path}/commits/${sha}/check-runs?${query}`, schema: runsSchema, ...purpose };
    const { check_runs: runs } = await client.get(call);
    const own = runs.filter(({ name, app }) => name === run.name && String(app?.id) === String(appId));
    return own.length > 0 ? Math.max(...own.map(({ id }) => id)) : undefined;
  }

  const id = appId ? await findOwnRun() : undefined;
  await beforeWrite?.();
  const call = { schema: z.unknown(), ...purpose };
  // Always completed: a completed run cannot go back to being in progress, but its conclusion can change.
  const completed = { ...run, status: "completed" };
  if (id) await client.send("PATCH", { path: `${path}/check-runs/${id}`, ...call }, completed);
  else await client.send("POST", { path: `${path}/check-runs`, ...call }, { ...completed, head_sha: sha });
}
