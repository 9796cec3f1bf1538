#!/usr/bin/env node
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { createCursors } from "../agent/cursors.ts";
import { openWorkspace } from "../local/workspace.ts";
import { createServer } from "../mcp/server.ts";
import { messageOf } from "../review/error.ts";

/** Long enough for a write under way to land. Without it, a browser or a bridge would outlive the agent. */
const EXIT_GRACE_MS = 5_000;

try {
  const workspace = openWorkspace(process.cwd(), process.env, "mcp");
  const cursors = createCursors();
  serveStdio(() => createServer(workspace, cursors));
  process.stdin.on("end", () => setTimeout(() => process.exit(), EXIT_GRACE_MS).unref());
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 1;
}
