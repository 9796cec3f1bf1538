import type { CallToolResult, ServerContext } from "@modelcontextprotocol/server";
import type { Answer } from "../agent/answer.ts";
import { isMapleError, messageOf } from "../review/error.ts";
import type { ToolCall } from "./tool.ts";

const PROGRESS_EVERY_MS = 15_000;

const textBlock = (text: string) => ({ type: "text" as const, text });

// No structuredContent: given that, Claude Code drops the hints, and Codex the pictures too.
function toResult({ json, hints, images = [] }: Answer): CallToolResult {
  const imageBlocks = images.map(({ bytes, contentType }) => ({
    type: "image" as const,
    data: Buffer.from(bytes).toString("base64"),
    mimeType: contentType,
  }));
  return { content: [textBlock(JSON.stringify(json)), ...hints.map(textBlock), ...imageBlocks] };
}

/** Gemini CLI makes up a missing `structuredContent` from the first text, and then refuses it if that is a list. */
export function fitToClient(result: CallToolResult, clientName = ""): CallToolResult {
  return clientName.startsWith("gemini-cli") ? { ...result, structuredContent: {} } : result;
}

/** Runs one tool call, with progress while it lasts, and turns its answer or its failure into a result. */
export async function answerCall(
  { mcpReq }: ServerContext,
  run: (call: Pick<ToolCall, "signal" | "progress">) => Promise<Answer>,
): Promise<CallToolResult> {
  const { signal } = mcpReq;
  const progressToken = mcpReq._meta?.progressToken;
  let sent = 0;
  let latest = "Waiting";
  let done = false;
  function progress(message = latest): void {
    latest = message;
    if (progressToken === undefined || done || signal.aborted) return;
    mcpReq
      .notify({ method: "notifications/progress", params: { progressToken, progress: ++sent, message } })
      .catch(() => {});
  }

  const timer = setInterval(progress, PROGRESS_EVERY_MS);
  try {
    return toResult(await run({ signal, progress }));
  } catch (error) {
    if (isMapleError(error)) return { isError: true, content: [textBlock(error.message)] };
    if (!signal.aborted) console.error(error);
    const text = `Maple failed unexpectedly: ${messageOf(error)}. Try again, or run \`maple doctor\`.`;
    return { isError: true, content: [textBlock(text)] };
  } finally {
    done = true;
    clearInterval(timer);
  }
}
