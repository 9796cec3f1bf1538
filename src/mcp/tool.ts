import type { ToolAnnotations } from "@modelcontextprotocol/server";
import * as z from "zod";
import type { Answer } from "../agent/answer.ts";
import type { Cursors } from "../agent/cursors.ts";
import type { ToolSession } from "../agent/session.ts";

export interface ToolCall {
  session: ToolSession;
  cursors: Cursors;
  /** Aborts when the client cancels the call or goes away. */
  signal: AbortSignal;
  /** Says what the call is doing, if the client asked to hear. A long call also repeats this every 15 s. */
  progress(message: string): void;
}

export interface McpTool<Input extends z.ZodObject = z.ZodObject> {
  name: string;
  description: string;
  input: Input;
  annotations: ToolAnnotations;
  run(input: z.infer<Input>, call: ToolCall): Promise<Answer>;
}

export const defineTool = <Input extends z.ZodObject>(tool: McpTool<Input>): McpTool => tool;

export const commentId = z.string();
export const branchName = z.string().optional().describe("Default: the current branch");
