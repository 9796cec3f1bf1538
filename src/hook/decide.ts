import type { HookLine } from "../agent/wake/line.ts";
import { turnKey } from "../agent/work.ts";
import { givingUpMessage, heldMessage, questionsMessage, takenMessage, workMessage } from "../agent/work-message.ts";
import { type Env, variable } from "../config/variables.ts";
import { MapleError } from "../review/error.ts";
import { homeFor } from "../stores/file/folder.ts";
import { blockCount } from "./count.ts";
import type { StopOutcome } from "./dialects.ts";
import { publishAtEndOfJob } from "./end-of-job.ts";
import type { Stop } from "./payload.ts";
import { reviewAt } from "./review.ts";
import { type StoppingAgent, stoppingAgent } from "./stopping-agent.ts";
import { workLeft } from "./work.ts";

const MAX_BLOCKS = 8;
/** Stands in the count for a run of blocks that is over. */
const GAVE_UP = MAX_BLOCKS + 1;

const joined = (...notices: (string | false | undefined)[]) => notices.filter(Boolean).join("\n\n") || undefined;

/** Where a client does not say that a stop is the first of its turn, a run of blocks lasts until the hook ends it. */
function blocksSoFar({ follows, isFirstKnown }: Stop, counted: number): number {
  if (follows) return counted;
  return isFirstKnown || counted === GAVE_UP ? 0 : counted;
}

async function decide(stop: Stop, agent: StoppingAgent, env: Env, hook: string) {
  const { cwd } = stop;
  const review = await reviewAt(cwd, env);
  const { comments, unreadable, filedUnder: branch, unclear } = review;
  const { work, questions, held, taken } = await workLeft(review, agent, cwd);
  const notice = joined(questions.length > 0 && questionsMessage(questions), unclear);
  // Claude Code says of a turn that Maple starts that it follows a block, and each such turn has its own eight.
  const count = blockCount(`${hook} ${stop.session ?? cwd} ${agent.wakes}`);
  const left = [...work.open, ...work.unread];

  if (left.length === 0) {
    count.clear();
    if (unreadable) {
      throw new MapleError("review_unreadable", {
        problem: "A part of the review could not be read.",
        fix: unreadable,
      });
    }
    const published = await publishAtEndOfJob(cwd, env, branch, comments);
    return {
      left,
      notice: joined(notice, held.length > 0 && heldMessage(held), taken.length > 0 && takenMessage(taken), published),
    };
  }
  const blocks = blocksSoFar(stop, count.read());
  count.write(Math.min(blocks + 1, GAVE_UP));
  if (blocks >= MAX_BLOCKS) return { left, notice: joined(givingUpMessage(work, MAX_BLOCKS), notice) };
  return { left, block: workMessage(work, branch, { isRun: !!variable(env, "MAPLE_WORK_RUN") }), notice };
}

/**
 * Whether an agent may stop, which its MCP server is told too. `hook` tells this installation from another in the same
 * session, such as the plugin beside the one that `maple init` wrote: each keeps its own count, so that a stop counts
 * once for both.
 */
export async function decideStop(stop: Stop, env: Env, hook: string): Promise<StopOutcome> {
  const agent = stoppingAgent(stop, env, homeFor(stop.cwd));
  const isOff = variable(env, "MAPLE_HOOK") === "off";
  let line: HookLine = { type: isOff ? "off" : "stopped" };
  try {
    if (isOff || stop.interrupted) return {};
    const { left, block, notice } = await decide(stop, agent, env, hook);
    line = block ? { type: "blocked" } : { type: "stopped", letGo: left.map(turnKey) };
    return { block, notice };
  } finally {
    agent.tell(line);
  }
}
