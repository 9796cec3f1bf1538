import * as z from "zod/mini";
import type { GitHubRepository } from "../github/repository.ts";
import { oneLine } from "../review/describe.ts";
import type { Verdict } from "../review/verdict.ts";

const GATE_NAME = "maple/visual-review";

/** Puts a verdict on a commit. `url` is the page that its Details link opens. */
export type Publisher = (sha: string, verdict: Verdict, url?: string) => Promise<void>;

const STATES = {
  "no-review": "success",
  unreadable: "error",
  "comments-open": "failure",
  "fix-not-pushed": "pending",
  "awaiting-approval": "pending",
  "no-comments": "success",
  "all-resolved": "success",
} as const;

const CONCLUSIONS = { clear: "success", blocked: "failure", neutral: "neutral" } as const;

const text = z.nullish(z.string());
const statusesSchema = z.object({
  statuses: z.array(z.object({ context: z.string(), state: z.string(), description: text })),
});
const runsSchema = z.object({
  check_runs: z.array(z.object({ id: z.number(), name: z.string(), app: z.nullish(z.object({ id: z.number() })) })),
});

/** A commit status, which any token that can push may set, a workflow's included. */
export function statusPublisher({ client, path }: GitHubRepository): Publisher {
  const purpose = { doing: `publish ${GATE_NAME}`, needs: "Commit statuses: Read and write" };
  return async (sha, { reason, title, summary }, url) => {
    const state = STATES[reason];
    // A status has only this one line, which GitHub cuts at 140 characters and refuses with an emoji in it.
    const line =
      reason === "unreadable" ? `Not read: ${summary.slice(summary.indexOf("`")).replaceAll("`", "")}` : title;
    const description = oneLine(line.replace(/[^\0-\uFFFF]/gu, ""), 140);
    // A commit takes 1,000 statuses of one name. Were each comment to add one, anybody could freeze the gate.
    const current = await client
      .get({ path: `${path}/commits/${sha}/status?per_page=100`, schema: statusesSchema, ...purpose })
      .then(({ statuses }) => statuses.find(({ context }) => context === GATE_NAME))
      .catch(() => undefined);
    if (current?.state === state && current.description === description) return;
    const status = { state, context: GATE_NAME, description, target_url: url };
    await client.send("POST", { path: `${path}/statuses/${sha}`, schema: z.unknown(), ...purpose }, status);
  };
}

/** A check run, which only an App may write. Given the App's id it updates that App's run; else it adds a newer one. */
export function checkRunPublisher({ client, path }: GitHubRepository, appId?: string | number): Publisher {
  const purpose = { doing: `publish ${GATE_NAME}`, needs: "Checks: Read and write" };

  async function ownRun(sha: string): Promise<number | undefined> {
    if (!appId) return undefined;
    const query = new URLSearchParams({ check_name: GATE_NAME, app_id: String(appId), filter: "latest" });
    const found = await client.get({
      path: `${path}/commits/${sha}/check-runs?${query}`,
      schema: runsSchema,
      ...purpose,
    });
    const own = found.check_runs.filter(({ name, app }) => name === GATE_NAME && String(app?.id) === String(appId));
    return own.length > 0 ? Math.max(...own.map(({ id }) => id)) : undefined;
  }

  return async (sha, { conclusion, reason, open, total, title, summary }, url) => {
    // Always completed: a completed run cannot go back to being in progress, but its conclusion can change.
    const run = {
      name: GATE_NAME,
      status: "completed",
      conclusion: CONCLUSIONS[conclusion],
      external_id: JSON.stringify({ r: reason, o: open, t: total }),
      details_url: url,
      output: { title, summary },
    };
    const id = await ownRun(sha);
    const call = { schema: z.unknown(), ...purpose };
    if (id) await client.send("PATCH", { path: `${path}/check-runs/${id}`, ...call }, run);
    else await client.send("POST", { path: `${path}/check-runs`, ...call }, { ...run, head_sha: sha });
  };
}
