import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { createCursors } from "../agent/cursors.ts";
import { createReceipts } from "../agent/receipts.ts";
import { readSettings } from "../config/settings.ts";
import { AFTER_COMMAND, attachAsAsked, attachLater } from "../project/after-process.ts";
import { type OpenProject, openProject } from "../project/open-project.ts";
import { messageOf } from "../review/error.ts";
import type { AttendedAgent } from "./attend.ts";
import type { Caller } from "./client.ts";
import { createServer, type ServerVariant } from "./server.ts";
import { checkPageTool } from "./tools/check-page.ts";
import { startSoloTool } from "./tools/start-solo.ts";
import { viewCommentTool } from "./tools/view-comment.ts";

/** Long enough for a write under way to land. Without it, a browser or a bridge would outlive the agent. */
const EXIT_GRACE_MS = 5_000;

/** A client ends its server by closing stdin, or with a signal. Either way, the agent's claims go first. */
function leaveAtEnd(agent: () => Promise<AttendedAgent> | undefined): void {
  function leave(): Promise<void> {
    setTimeout(() => process.exit(), EXIT_GRACE_MS).unref();
    return Promise.resolve(agent()?.then((attended) => attended.leave())).catch(() => {});
  }
  process.stdin.on("end", leave);
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => leave().then(() => process.exit()));
}

/** Serves this folder's project on stdin and stdout. Bad settings end the process at once. */
export function serveProject(program: "mcp" | "plugin-mcp", variant?: ServerVariant): void {
  try {
    const cwd = process.cwd();
    const settings = readSettings(process.env, program);
    if (process.argv[2] === AFTER_COMMAND) {
      attachAsAsked(process.argv[3], () => openProject(cwd, process.env, settings));
      return;
    }
    let opening: Promise<OpenProject> | undefined;
    function project(): Promise<OpenProject> {
      opening ??= openProject(cwd, process.env, settings).then((opened) => ({
        ...opened,
        warn: console.error,
        attachLater,
      }));
      return opening;
    }
    let attending: Promise<AttendedAgent> | undefined;
    async function beginCall(caller: Caller) {
      attending ??= Promise.all([import("./attend.ts"), project()]).then(([{ attend }, opened]) =>
        attend(opened, createReceipts(cwd), caller),
      );
      return (await attending).beginCall();
    }
    const cursors = createCursors();
    const moreTools = [viewCommentTool(project), checkPageTool(project), startSoloTool(project)];
    serveStdio(() => createServer({ beginCall, cursors, moreTools, ...variant }));
    leaveAtEnd(() => attending);
  } catch (error) {
    console.error(messageOf(error));
    process.exitCode = 1;
  }
}
