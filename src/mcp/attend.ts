import { holdingBack } from "../agent/held-back.ts";
import { createAttendance } from "../agent/presence/attendance.ts";
import type { Receipts } from "../agent/receipts.ts";
import type { ToolSession } from "../agent/session.ts";
import { codexThread } from "../agent/wake/codex.ts";
import { hearHooks } from "../agent/wake/hear-hooks.ts";
import { createListener } from "../agent/wake/listener.ts";
import { variable } from "../config/variables.ts";
import type { OpenProject } from "../project/open-project.ts";
import { messageOf } from "../review/error.ts";
import { wideHash } from "../review/quick-hash.ts";
import { type Caller, clientOf } from "./client.ts";

/** The agent of this server, from its first tool call on. */
export interface AttendedAgent {
  /** What one tool call works with. */
  beginCall(): Promise<{ session: ToolSession; receipts: Receipts }>;
  leave(): Promise<void>;
}

/** Puts the agent on the boards, and listens for comments on its behalf. */
export async function attend(project: OpenProject, receipts: Receipts, caller: Caller): Promise<AttendedAgent> {
  const { env, boards, checkout } = project;
  const { name, whereabouts, thread } = clientOf(caller, env);
  const startedBy = variable(env, "MAPLE_WORK");
  // The plugin's server and the project's may both serve one conversation.
  const agent = startedBy ?? (whereabouts.session ? wideHash(whereabouts.session) : crypto.randomUUID());
  const attendance = createAttendance({ agent, name, boards, root: checkout.root(), whereabouts: () => whereabouts });
  const session = { ...project, attendance };

  const listener = createListener({
    session,
    receipts,
    starter: thread ? codexThread(thread) : undefined,
    beforeWake() {
      whereabouts.wakes = (whereabouts.wakes ?? 0) + 1;
      return attendance.announce();
    },
  });
  const isOff = startedBy || variable(env, "MAPLE_HOOK") === "off";
  if (isOff) listener.end();
  function warnOfDeafness(error: unknown): undefined {
    project.warn?.(`Maple cannot hear from its Stop hook (${messageOf(error)}). Set TMPDIR to a writable folder.`);
  }
  const hooks = isOff ? undefined : await hearHooks(listener).catch(warnOfDeafness);
  whereabouts.inbox = hooks?.inbox;
  whereabouts.socket = hooks?.socket;

  const noteRead: Receipts["noteRead"] = (comments) => {
    listener.noteTold(comments);
    return receipts.noteRead(comments);
  };
  return {
    async beginCall() {
      // A stop that came before this call must not be heard after it.
      hooks?.catchUp();
      await listener.noteCall();
      // For good: no client says whether the turn under way is one that a person began.
      const wasStarted = startedBy || whereabouts.wakes;
      const store = wasStarted ? holdingBack(project.store) : project.store;
      return { session: { ...session, store }, receipts: { ...receipts, noteRead } };
    },
    leave() {
      hooks?.stop();
      listener.end();
      return attendance.leave();
    },
  };
}
