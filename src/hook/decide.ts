import { existsSync } from "node:fs";
import { createReceipts } from "../agent/receipts.ts";
import { givingUpMessage, questionsMessage, workMessage } from "../agent/work-message.ts";
import { type Env, variable } from "../config/variables.ts";
import { MapleError } from "../review/error.ts";
import { awaitsAnswer, needsAgent } from "../review/filters.ts";
import { blockCount } from "./count.ts";
import type { StopOutcome } from "./dialects.ts";
import { publishAtEndOfJob } from "./end-of-job.ts";
import type { Stop } from "./payload.ts";
import { reviewAt } from "./review.ts";

const MAX_BLOCKS = 8;

const joined = (...notices: (string | false | undefined)[]) => notices.filter(Boolean).join("\n\n") || undefined;

/**
 * Whether an agent may stop. `hook` tells this installation from another in the same session, such as the plugin
 * beside the one that `maple init` wrote: each keeps its own count, so that a stop counts once for both.
 */
export async function decideStop(stop: Stop, env: Env, hook: string): Promise<StopOutcome> {
  if (stop.interrupted || variable(env, "MAPLE_HOOK") === "off") return {};
  const cwd = stop.cwd && existsSync(stop.cwd) ? stop.cwd : process.cwd();
  const { comments, unreadable, filedUnder: branch, unclear } = await reviewAt(cwd, env);
  const pending = comments.filter((comment) =>
    comment.status === "resolved" ? awaitsAnswer(comment) : needsAgent(comment),
  );
  const questions = pending.filter(awaitsAnswer);
  const open = pending.filter((comment) => !awaitsAnswer(comment));
  const work = { open, unread: await createReceipts(cwd).unreadAmong(comments) };
  const notice = joined(questions.length > 0 && questionsMessage(questions), unclear);
  const count = blockCount(`${hook} ${stop.session ?? cwd}`);

  if (open.length + work.unread.length === 0) {
    count.clear();
    if (!unreadable) return { notice: joined(notice, await publishAtEndOfJob(cwd, env, branch, comments)) };
    throw new MapleError("review_unreadable", { problem: "A part of the review could not be read.", fix: unreadable });
  }
  const blocks = stop.follows ? count.read() : 0;
  if (blocks >= MAX_BLOCKS) return { notice: joined(givingUpMessage(work, MAX_BLOCKS), notice) };
  count.write(blocks + 1);
  return { block: workMessage(work, branch), notice };
}
