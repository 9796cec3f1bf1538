import { verify } from "@octokit/webhooks-methods";
import * as z from "zod/mini";
import { readBytes } from "../../route/body.ts";
import { refuse } from "../../route/errors.ts";
import type { JobSubject } from "../storage/registry.ts";
import type { Team, TeamContext } from "../team.ts";

/** Only a push of very many commits is larger, and its pull_request event says the same. */
const MAX_PAYLOAD_BYTES = 5 * 1024 * 1024;

const maybe = <Shape extends z.core.$ZodShape>(shape: Shape) => z.nullish(z.object(shape));
const suite = { head_branch: z.nullish(z.string()), head_sha: z.string() };

const payloadSchema = z.object({
  action: z.optional(z.string()),
  ref: z.nullish(z.string()),
  repository: maybe({ full_name: z.string() }),
  pull_request: maybe({ number: z.number() }),
  issue: maybe({ number: z.number(), pull_request: maybe({}) }),
  merge_group: maybe({ head_sha: z.string() }),
  check_run: maybe({ check_suite: maybe(suite) }),
  check_suite: maybe(suite),
});

type Payload = z.infer<typeof payloadSchema>;

/** The suite in which somebody pressed Re-run. */
const rerunOf = ({ action, check_run, check_suite }: Payload) =>
  action === "rerequested" ? (check_run?.check_suite ?? check_suite) : undefined;

function subjectOf(event: string | undefined, payload: Payload, onGitHub: boolean): JobSubject | undefined {
  const { action, ref, pull_request, issue, merge_group } = payload;
  if (event === "merge_group" && action === "checks_requested" && merge_group) return { queued: merge_group.head_sha };
  if (event === "pull_request" && pull_request) return { pullRequest: pull_request.number };
  // Where ledgers are the store, an agent may write to one without going through this server.
  if (event === "issue_comment" && onGitHub && issue?.pull_request) return { pullRequest: issue.number };
  const branch = event === "push" ? /^refs\/heads\/(.+)/.exec(ref ?? "")?.[1] : rerunOf(payload)?.head_branch;
  return branch ? { branch } : undefined;
}

function parsePayload(text: string) {
  try {
    return payloadSchema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** The delivery's text, if it is signed with the secret. */
async function signedText(c: TeamContext, secret: string): Promise<string | undefined> {
  const signature = c.req.header("x-hub-signature-256");
  if (!signature) return undefined;
  const text = new TextDecoder().decode(await readBytes(c.req.raw, MAX_PAYLOAD_BYTES, "payload"));
  return text && (await verify(secret, text, signature)) ? text : undefined;
}

/** A delivery is taken only as a hint of where to look, so one that is late or repeated does no harm. */
export async function receiveWebhook({ settings, storage, gateJobs }: Team, c: TeamContext): Promise<Response> {
  const text = settings.gate && (await signedText(c, settings.gate.webhookSecret));
  if (!gateJobs || !text) {
    return refuse(401, {
      error: "bad_signature",
      reason: "The delivery is not signed with MAPLE_GATE_WEBHOOK_SECRET. Give the App's webhook the same secret.",
    });
  }
  const payload = parsePayload(text);
  if (!payload) return refuse(400, { error: "bad_payload", reason: "The delivery is not the JSON that GitHub sends." });
  const name = payload.repository?.full_name.toLowerCase();
  const project = (await storage.registry.list("project")).find(
    ({ repository }) => name && repository?.toLowerCase() === name,
  );
  const subject = subjectOf(c.req.header("x-github-event"), payload, Boolean(settings.ledger));
  if (!project || !subject) return c.json({ queued: false });
  c.set("project", project.id);
  const rerun = rerunOf(payload);
  if (rerun) await gateJobs.forget(project, rerun.head_sha);
  await gateJobs.request(project, subject);
  return c.json({ queued: true }, 202);
}
