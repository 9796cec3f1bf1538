import { createCursors } from "../../agent/cursors.ts";
import type { ToolSession } from "../../agent/session.ts";
import type { RunTool } from "../../mcp/offer.ts";
import { waitForCommentsTool } from "../../mcp/tools/wait-for-comments.ts";
import { isMapleError, MapleError } from "../../review/error.ts";
import type { Store } from "../../stores/store.ts";
import { presentable } from "../failure.ts";
import type { Team } from "../team.ts";
import { agentOf } from "./agent.ts";
import { agentsStore, describeOpenBranches } from "./agents-store.ts";
import { memoryOf } from "./memory.ts";
import type { HttpPresence } from "./presence.ts";
import { openReceipts } from "./receipts.ts";
import type { McpVisit } from "./visit.ts";
import { waiter } from "./wait.ts";

async function whichBranch(store: Store, takesBranch: boolean): Promise<MapleError> {
  return new MapleError("no_branch", {
    kind: "invalid",
    problem: `Neither this call nor the server's address names a branch. ${await describeOpenBranches(store)}`,
    fix: takesBranch
      ? "Call again with the branch that you are working on."
      : "Each branch has its own numbers, so call again with the comment's id.",
  });
}

/** The address's pull request is not that of another branch, which a call may name. */
function pullRequestOf({ branch, pullRequest }: McpVisit, named: unknown): number | undefined {
  return branch && named && named !== branch ? undefined : pullRequest;
}

/** Runs tools for a caller, with what the agent's earlier calls left on this server or another. */
export function toolRunner(team: Team, presence: HttpPresence): (visit: McpVisit) => RunTool {
  const { storage, limiter, log } = team;
  const wait = waiter(team, presence);

  async function run(visit: McpVisit, ...[tool, args, { caller, ...call }]: Parameters<RunTool>) {
    const { project, client, user } = visit.caller;
    const who = agentOf(visit, caller);
    const store = agentsStore(team, project, pullRequestOf(visit, args.branch));
    const attendance = presence.claimant(who, visit, store);
    const session: ToolSession = { store, user: async () => user, branch: visit.branch, attendance };
    const memory = memoryOf(storage.registry, project.id);
    const { receipts, save } = await openReceipts(memory, who.agent, client);
    try {
      // A wait takes no turn, or four of them would hold up all else that the token does.
      return tool.name === waitForCommentsTool.name
        ? await wait(args, { ...call, session, receipts, visit, who, memory, requestId: caller.requestId })
        : await limiter.inTurn(client, () => tool.run(args, { ...call, session, receipts, cursors: createCursors() }));
    } catch (error) {
      const lacksBranch = isMapleError(error) && error.code === "no_branch";
      throw lacksBranch ? await whichBranch(store, "branch" in tool.input.shape) : error;
    } finally {
      // After a failure too, since a refused resolve tells the agent what it had not read.
      if (!call.signal.aborted) await save().catch((error) => log("warn", "receipts_not_stored", { error }));
    }
  }

  return (visit) =>
    (...call) =>
      run(visit, ...call).catch((error) => {
        throw presentable(log, error);
      });
}
